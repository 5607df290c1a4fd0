package dev.icekeel.app.window.search;

import dev.icekeel.app.window.workspace.Page;
import dev.icekeel.app.window.workspace.Workspace;
import dev.icekeel.catalog.CatalogEntry;
import dev.icekeel.catalog.TableName;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.viewers.search.Clues;
import dev.icekeel.viewers.theme.Icons;
import dev.icekeel.viewers.theme.NodeKind;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.scene.control.MenuBar;
import org.kordamp.ikonli.material2.Material2AL;
import org.kordamp.ikonli.material2.Material2OutlinedAL;

/**
 * The matches that the window knows at once: tables, recent sources, commands and places to open.
 */
record WindowMatches(Workspace workspace, MenuBar menus) {
  private static final int MOST_TABLES = 50;
  private static final Pattern LOCATION =
      Pattern.compile(
          "[\"']?(?:[/~@]|\\.\\.?/|[A-Za-z]:[\\\\/]|\\\\\\\\|[a-z][\\w+]+:/|(?:glue|arn|jdbc|nessie):).*");

  List<Match> find(Clues clues) {
    return Stream.of(pages(clues), tables(clues), recents(clues), commands(clues))
        .flatMap(matches -> matches)
        .toList();
  }

  /** What to offer after all else: the text as a source, and tables that a pasted path mentions. */
  List<Match> lastResorts(Clues clues, Consumer<String> searchAgain) {
    Stream<Match> mentioned =
        workspace.catalogs().stream()
            .filter(_ -> clues.namesFile())
            .flatMap(
                source ->
                    workspace.index().of(source).entries().stream()
                        .filter(
                            entry ->
                                clues.mentions(entry.name().name())
                                    && workspace
                                        .current()
                                        .get()
                                        .filter(page -> page.heading().is(source, entry.name()))
                                        .isEmpty())
                        .sorted(
                            Comparator.comparingLong(
                                entry ->
                                    entry.name().namespace().stream()
                                        .filter(level -> !clues.mentions(level))
                                        .count()))
                        .map(
                            entry ->
                                new Match(
                                    NodeKind.TABLE,
                                    "Look for it in " + entry.name(),
                                    source.title(),
                                    () ->
                                        workspace.open(
                                            source,
                                            entry,
                                            _ -> searchAgain.accept(clues.text())))));
    return Stream.concat(
            mentioned,
            LOCATION.matcher(clues.text()).matches()
                ? Stream.of(location(clues.text()))
                : Stream.empty())
        .toList();
  }

  List<Match> locations(Clues clues) {
    return Stream.concat(
            clues.text().isEmpty() ? Stream.empty() : Stream.of(location(clues.text())),
            recents(clues))
        .toList();
  }

  private Match location(String text) {
    SourceSpec spec = SourceSpec.of(text);
    return new Match(
        () -> Icons.of(Material2OutlinedAL.FOLDER_OPEN),
        "Open " + spec,
        "",
        () -> workspace.open(spec));
  }

  private Stream<Match> pages(Clues clues) {
    return workspace.pages().stream()
        .filter(
            page ->
                clues.areIn(name(page))
                    && (!workspace.current().get().equals(Optional.of(page))
                        || isNamed(page, clues)))
        .map(
            page ->
                new Match(page.heading().kind(), name(page), "open", () -> workspace.show(page)));
  }

  /** The page in view is offered only for its whole name, where "no match" would be untrue. */
  private static boolean isNamed(Page page, Clues clues) {
    return ("." + name(page)).endsWith("." + clues.text());
  }

  private static String name(Page page) {
    return page.heading().entry().map(TableName::toString).orElse(page.heading().title());
  }

  private Stream<Match> tables(Clues clues) {
    return workspace.catalogs().stream()
        .filter(_ -> !clues.text().isEmpty())
        .flatMap(
            source ->
                workspace.index().of(source).matching(clues.text()).stream()
                    .filter(entry -> workspace.pageOf(source, entry.name()).isEmpty())
                    .sorted(
                        Comparator.comparing(
                                (CatalogEntry entry) -> !clues.areIn(entry.name().name()))
                            .thenComparingInt(entry -> entry.name().name().length()))
                    .limit(MOST_TABLES)
                    .map(
                        entry ->
                            new Match(
                                entry.kind() == CatalogEntry.Kind.VIEW
                                    ? NodeKind.VIEW
                                    : NodeKind.TABLE,
                                entry.name().toString(),
                                source.title(),
                                () -> workspace.open(source, entry))));
  }

  private Stream<Match> recents(Clues clues) {
    return workspace.settings().recents().stream()
        .filter(recent -> !workspace.isOpen(recent) && clues.areIn(recent.title()))
        .map(
            recent ->
                new Match(
                    () -> Icons.of(Material2AL.HISTORY),
                    recent.title(),
                    recent.place(),
                    () -> workspace.open(recent.spec())));
  }

  private Stream<Match> commands(Clues clues) {
    return menus.getMenus().stream()
        .flatMap(menu -> menu.getItems().stream())
        .filter(
            item -> item.getOnAction() != null && !item.isDisable() && clues.areIn(item.getText()))
        .map(
            item ->
                new Match(
                    () -> Icons.of(Material2AL.CHEVRON_RIGHT),
                    item.getText(),
                    item.getAccelerator() == null ? "" : item.getAccelerator().getDisplayText(),
                    item::fire));
  }
}
