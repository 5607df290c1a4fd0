package dev.icekeel.app.cli;

import dev.icekeel.table.file.lone.Description;
import dev.icekeel.table.file.lone.DescriptionCell;
import dev.icekeel.table.file.lone.Section;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Prints a file's description for people: facts, then a table for each section. */
final class DescriptionText {
  private DescriptionText() {}

  static void print(PrintWriter out, Description description) {
    int width = description.facts().keySet().stream().mapToInt(String::length).max().orElse(0);
    description
        .facts()
        .forEach(
            (name, value) -> {
              if (!value.text().isEmpty()) {
                String padding = " ".repeat(width - name.length() + 2);
                out.println(name + padding + Terminal.harmless(value.text()));
              }
            });
    description.sections().forEach(section -> print(out, section.title(), section));
  }

  private static void print(PrintWriter out, String title, Section section) {
    if (section.rows().isEmpty()) {
      return;
    }
    out.println();
    out.println(Terminal.harmless(title));
    List<Integer> shown = section.filledColumns();
    TextTable.print(
        out,
        shown.stream()
            .map(i -> new TextTable.Column(section.headings().get(i), section.isNumeric(i)))
            .toList(),
        section.rows().stream().flatMap(row -> lines(row, shown)).iterator());
    for (Section.Row row : section.rows()) {
      String owner =
          section.headings().getFirst().toLowerCase(Locale.ROOT)
              + " "
              + row.cells().getFirst().text();
      row.details().get().ifPresent(inner -> print(out, inner.title() + " of " + owner, inner));
    }
  }

  /** One line, unless the last cell is code of several lines, as a view's SQL is. */
  private static Stream<List<String>> lines(Section.Row row, List<Integer> shown) {
    List<String> texts = shown.stream().map(i -> row.cells().get(i).text()).toList();
    if (!(row.cells().get(shown.getLast()) instanceof DescriptionCell.Code(String code))
        || code.isEmpty()) {
      return Stream.of(texts);
    }
    List<String> lines = code.lines().toList();
    List<List<String>> rows = new ArrayList<>();
    for (String line : lines) {
      List<String> cells =
          new ArrayList<>(rows.isEmpty() ? texts : Collections.nCopies(texts.size(), ""));
      cells.set(cells.size() - 1, line);
      rows.add(cells);
    }
    return rows.stream();
  }
}
