package dev.icekeel.query.ready;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.icekeel.catalog.TableName;
import dev.icekeel.query.sql.Sql;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names and text as each engine must be given them. */
public final class Quoting {
  private Quoting() {}

  public static String sparkName(List<String> parts) {
    return parts.stream()
        .map(part -> "`" + part.replace("`", "``") + "`")
        .collect(Collectors.joining("."));
  }

  /** A string literal for Spark. It escapes ${…}, which Spark would replace even inside quotes. */
  public static String sparkText(String text) {
    return "'"
        + text.replace("\\", "\\\\").replace("'", "\\'").replace("${", "$\\{").replace("\n", "\\n")
        + "'";
  }

  /**
   * A table's name for Trino, which takes a nested namespace as one schema with dots in its name.
   */
  public static String trinoName(TableName name) {
    return Stream.of(String.join(".", name.namespace()), name.name())
        .filter(part -> !part.isEmpty())
        .map(Sql::identifier)
        .collect(Collectors.joining("."));
  }

  public static String pythonName(TableName name) {
    return name.parts().stream()
        .map(Quoting::pythonText)
        .collect(Collectors.joining(", ", "(", name.namespace().isEmpty() ? ",)" : ")"));
  }

  /** A string literal for Python, Scala or Java, all of which take JSON's. */
  public static String pythonText(String text) {
    return TextNode.valueOf(text).toString();
  }

  /** A command for a POSIX shell, in which each word stays one word and nothing is expanded. */
  public static String shellCommand(List<String> words) {
    return words.stream()
        .map(
            word ->
                word.matches("[\\w@%+:,./-][\\w@%+=:,./-]*")
                    ? word
                    : "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }
}
