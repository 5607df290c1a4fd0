package dev.icekeel.app.cli;

import dev.icekeel.catalog.CatalogEntry;
import dev.icekeel.catalog.source.Source;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code icekeel tables}. */
@Command(
    name = "tables",
    description = "Lists the tables and views of a catalog or folder.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  icekeel tables @sample",
      "  icekeel tables http://localhost:8181 --set warehouse=lake"
    })
final class TablesCommand implements Runnable {
  private static final List<String> HEADINGS = List.of("namespace", "name", "type");

  @Mixin private SourceArgument source = new SourceArgument();
  @Mixin private Output output = new Output();

  @Override
  public void run() {
    try (Source opened = source.open(output)) {
      List<List<String>> rows =
          opened
              .catalog()
              .allEntries(namespace -> output.notice(leftOut(namespace)), output.progress())
              .stream()
              .map(TablesCommand::row)
              .toList();
      if (rows.isEmpty()) {
        output.notice("There is no Iceberg table in " + opened.spec() + ".");
      }
      print(rows, output.out());
    }
  }

  static String leftOut(List<String> namespace) {
    return "Left out "
        + String.join(".", namespace)
        + ", which this identity is forbidden to list.";
  }

  private static List<String> row(CatalogEntry entry) {
    return List.of(
        String.join(".", entry.name().namespace()),
        entry.name().name(),
        entry.kind().name().toLowerCase(Locale.ROOT));
  }

  private void print(List<List<String>> rows, PrintWriter out) {
    switch (output.format()) {
      case TABLE ->
          TextTable.print(
              out, HEADINGS.stream().map(TextTable.Column::text).toList(), rows.iterator());
      case CSV -> {
        CsvPrinter.printRow(out, HEADINGS);
        rows.forEach(row -> CsvPrinter.printRow(out, row));
      }
      case JSON ->
          JsonPrinter.stream(
              out,
              json -> {
                json.writeStartArray();
                for (List<String> row : rows) {
                  json.writeStartObject();
                  for (int i = 0; i < row.size(); i++) {
                    json.writeStringField(HEADINGS.get(i), row.get(i));
                  }
                  json.writeEndObject();
                }
                json.writeEndArray();
              });
    }
  }
}
