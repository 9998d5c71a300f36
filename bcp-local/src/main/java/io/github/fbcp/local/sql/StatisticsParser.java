package io.github.fbcp.local.sql;

import io.github.fbcp.local.sql.Statement.ShowStatistics.Section;
import io.github.fbcp.local.type.SqlError;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Parses the statements about statistics. */
record StatisticsParser(Tokens in) {
  boolean atStatement() {
    return in.at("DBCC", "SHOW_STATISTICS")
        || ((in.at("CREATE") || in.at("UPDATE") || in.at("DROP")) && in.peek(1).is("STATISTICS"));
  }

  Statement statement() {
    String verb = in.next().upperCase();
    in.next();
    return switch (verb) {
      case "CREATE" -> create();
      case "UPDATE" -> update();
      case "DROP" -> new Statement.Block(in.commaList(this::drop));
      default -> show();
    };
  }

  private Statement create() {
    String name = in.identifier();
    in.expect("ON");
    Name table = in.name();
    List<String> columns = in.parenthesizedList(in::identifier);
    if (columns.size() > 1) {
      throw SqlError.unsupported("statistics on several columns");
    }
    in.refuse("WHERE");
    sampling();
    return new Statement.CreateStatistics(table, name, columns.get(0));
  }

  private Statement update() {
    Name table = in.name();
    List<String> names = in.optionalNames();
    sampling();
    return new Statement.UpdateStatistics(table, names);
  }

  /** A sample is a least size, so reading every row satisfies it. */
  private void sampling() {
    if (!in.accept("WITH") || in.accept("FULLSCAN")) {
      return;
    } else if (!in.accept("SAMPLE")) {
      throw SqlError.unsupported("the statistics option " + in.peek().upperCase());
    }
    long percent = in.integer();
    in.refuse("ROWS");
    in.expect("PERCENT");
    if (percent < 0 || percent > 100) {
      throw new SqlError(1031, 15, 1, "Percent values must be between 0 and 100.");
    }
  }

  private Statement drop() {
    List<String> parts = in.name().parts();
    if (parts.size() < 2) {
      throw new SqlError(
          1053,
          15,
          1,
          "For DROP STATISTICS, you must provide both the object (table or view) name and the statistics name, in the form \"objectname.statisticsname\".");
    }
    return new Statement.DropStatistics(
        new Name(parts.subList(0, parts.size() - 1)), parts.get(parts.size() - 1));
  }

  private Statement show() {
    in.expect("(");
    boolean literals = in.atString();
    Name table = Parser.name(argument());
    in.expect(",");
    literals &= in.atString();
    String name = argument();
    in.expect(")");
    Set<Section> sections = EnumSet.noneOf(Section.class);
    if (in.accept("WITH")) {
      sections.addAll(in.commaList(this::option).stream().flatMap(List::stream).toList());
    }
    return new Statement.ShowStatistics(
        table, name, sections.isEmpty() ? EnumSet.allOf(Section.class) : sections, literals);
  }

  private String argument() {
    return in.atString() ? in.next().text() : in.identifier();
  }

  private List<Section> option() {
    for (Section section : Section.values()) {
      if (in.accept(section.name())) {
        return List.of(section);
      }
    }
    if (!in.accept("NO_INFOMSGS")) {
      throw SqlError.unsupported("the DBCC option " + in.peek().upperCase());
    }
    return List.of();
  }
}
