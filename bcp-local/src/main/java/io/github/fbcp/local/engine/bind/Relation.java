package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.engine.store.Duck;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A query in DuckDB's SQL, whose columns are named by {@link #output}.
 *
 * @param constant whether it is one row of constants, which DuckDB need not be asked for
 */
public record Relation(String sql, List<Field> fields, boolean constant) {
  static String output(int index) {
    return "o" + index;
  }

  /** The fields as a query sees them that reads this one under an alias. */
  public List<Field> fieldsOf(String alias) {
    return IntStream.range(0, fields.size())
        .mapToObj(
            i -> fields.get(i).withValue(fields.get(i).value().withSql(alias + "." + output(i))))
        .toList();
  }

  /** This query as an entry of a FROM clause. */
  public String as(String alias) {
    return "(" + sql + ") AS " + alias;
  }

  public void forEachRow(Duck duck, Consumer<@Nullable Object[]> consumer) {
    if (constant) {
      consumer.accept(fields.stream().map(field -> field.value().value()).toArray());
    } else {
      duck.stream(sql, fields.stream().map(field -> field.value().type()).toList(), consumer);
    }
  }
}
