package io.github.fbcp.cli.bcp;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.cli.terminal.CommandFailure;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BcpArgumentsTest {
  private static BcpArguments parse(String line) {
    return BcpArguments.parse(List.of(line.split(" ", -1)), "--layout"::equals);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -c -t ,                    | {-c=, -t=,}
          -c -t,                     | {-c=, -t=,}
          /c /t, /S srv              | {-c=, -t=,, -S=srv}
          -t- -r-- -f /data/x.fmt    | {-f=/data/x.fmt, -t=-, -r=--}
          -n -N2                     | refused: Argument 5 is not an option
          -e e -E -f f -F2 -L 3      | {-f=f, -F=2, -L=3, -e=e, -E=}
          -C65001 -b 10 -m0 -k -q    | {-C=65001, -b=10, -m=0, -k=, -q=}
          -Ys -u -l 5 -a4096 -V160   | {-u=, -Y=s, -l=5, -a=4096, -V=160}
          -Y -c                      | {-c=, -Y=}
          -U me -P                   | {-U=me, -P=}
          -P -secret -c              | {-c=, -P=-secret}
          -c -c --layout -n --create | {-c=} [--layout, -n, --create]
          -t , -t ;                  | refused: -t is given twice
          -t -c                      | refused: -t needs a value
          -c -w                      | refused: Only one of
          -x -c                      | refused: -x goes with format
          -V80                       | refused: -V below 100
          -V new                     | refused: -V needs a whole number
          -T                         | refused: -T signs in with Windows or Kerberos, which fbcp cannot. Use -G
          -D                         | refused: -D names an ODBC data source
          -R                         | refused: -R lets the machine
          -i answers                 | refused: -i answers prompts
          -z1                        | refused: -z is for vector columns
          -g                         | refused: Unknown option -g
          """)
  void optionsAreReadAsBcpReadsThem(String options, String expected) {
    String found;
    try {
      BcpArguments parsed = parse("t IN file " + options);
      found = parsed.options() + (parsed.longOptions().isEmpty() ? "" : " " + parsed.longOptions());
      assertThat(found).isEqualTo(expected);
    } catch (CommandFailure refusal) {
      assertThat("refused: " + refusal.getMessage()).startsWith(expected);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "t, , t",
    "s.t, , s.t",
    "db.s.t, db, s.t",
    "db..t, db, t",
    "[a.b].[c]]].[d.e], a.b, [c]]].[d.e]",
    "[a.b].[c.d], , [a.b].[c.d]"
  })
  void theObjectMayNameItsDatabase(String object, @Nullable String database, String table) {
    BcpArguments parsed = parse(object + " out file -c");
    assertThat(parsed.database()).isEqualTo(Optional.ofNullable(database));
    assertThat(parsed.table()).isEqualTo(table);
  }

  @ParameterizedTest
  @CsvSource({
    "dbo.t in f, true",
    "t QueryOut f, true",
    "-v, true",
    "load out f -c, true",
    "load out --table t, false",
    "load f --table in, false"
  })
  void theSecondWordTellsTheSyntax(String line, boolean bcp) {
    assertThat(BcpSyntax.recognises(List.of(line.split(" ", -1)), Set.of("load"))).isEqualTo(bcp);
  }
}
