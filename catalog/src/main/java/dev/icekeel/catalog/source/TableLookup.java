package dev.icekeel.catalog.source;

import dev.icekeel.catalog.Catalog;
import dev.icekeel.catalog.CatalogEntry;
import dev.icekeel.catalog.TableName;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the table that a typed name means. */
final class TableLookup {
  private static final int NAMES_SHOWN = 12;

  private TableLookup() {}

  /**
   * Finds the name exactly, else in another case, and refuses if that is ambiguous. Only a name
   * that is given without any namespace is looked for in all of them.
   */
  static Optional<TableName> find(Catalog catalog, TableName typed, Progress progress) {
    if (catalog.contains(typed, progress)) {
      List<String> levels =
          typed.namespace().stream().flatMap(level -> Stream.of(level.split("\\.", -1))).toList();
      var nested = new TableName(levels, typed.name());
      return Optional.of(
          !nested.equals(typed) && catalog.contains(nested, progress) ? nested : typed);
    }
    List<TableName> names = catalog.allEntries(progress).stream().map(CatalogEntry::name).toList();
    String text = typed.toString();
    boolean isBare = typed.namespace().isEmpty();
    Predicate<TableName> inTypedNamespace =
        name -> String.join(".", name.namespace()).equals(String.join(".", typed.namespace()));
    // A namespace that exists as typed does not stand for one that differs in case.
    boolean isExactNamespace = !isBare && names.stream().anyMatch(inTypedNamespace);
    List<Predicate<TableName>> looserAndLooser =
        List.of(
            name -> name.toString().equals(text),
            name ->
                name.toString().equalsIgnoreCase(text)
                    && (!isExactNamespace || inTypedNamespace.test(name)),
            name -> isBare && name.name().equals(text),
            name -> isBare && name.name().equalsIgnoreCase(text));
    for (Predicate<TableName> matches : looserAndLooser) {
      List<TableName> found = names.stream().filter(matches).toList();
      if (found.size() > 1) {
        throw new Refusal(
            "\"" + text + "\" could mean " + some(found) + ". Give the name exactly and in full.");
      }
      if (found.size() == 1) {
        return Optional.of(found.getFirst());
      }
    }
    return Optional.empty();
  }

  static String some(List<TableName> names) {
    String shown =
        names.stream()
            .limit(NAMES_SHOWN)
            .map(TableName::toString)
            .collect(Collectors.joining(", "));
    return names.size() > NAMES_SHOWN
        ? shown + " and " + (names.size() - NAMES_SHOWN) + " more"
        : shown;
  }
}
