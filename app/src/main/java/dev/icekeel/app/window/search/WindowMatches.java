package dev.icekeel.app.window.search;

import dev.icekeel.app.window.workspace.Page;
import dev.icekeel.app.window.workspace.Workspace;
import dev.icekeel.catalog.CatalogEntry;
import dev.icekeel.catalog.TableName;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.diagnose.search.SearchTerms;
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

  List<SearchMatch> find(SearchTerms terms) {
    return Stream.of(pages(terms), tables(terms), recents(terms), commands(terms))
        .flatMap(matches -> matches)
        .toList();
  }

  /** What to offer after all else: the text as a source, and tables that a pasted path mentions. */
  List<SearchMatch> lastResorts(SearchTerms terms, Consumer<String> searchAgain) {
    Stream<SearchMatch> mentioned =
        workspace.catalogs().stream()
            .filter(_ -> terms.namesFile())
            .flatMap(
                source ->
                    workspace.index().of(source).entries().stream()
                        .filter(
                            entry ->
                                terms.mentions(entry.name().name())
                                    && workspace
                                        .current()
                                        .get()
                                        .filter(page -> page.heading().is(source, entry.name()))
                                        .isEmpty())
                        .sorted(
                            Comparator.comparingLong(
                                entry ->
                                    entry.name().namespace().stream()
                                        .filter(level -> !terms.mentions(level))
                                        .count()))
                        .map(
                            entry ->
                                new SearchMatch(
                                    NodeKind.TABLE,
                                    "Look for it in " + entry.name(),
                                    source.title(),
                                    () ->
                                        workspace.open(
                                            source,
                                            entry,
                                            _ -> searchAgain.accept(terms.text())))));
    return Stream.concat(
            mentioned,
            LOCATION.matcher(terms.text()).matches()
                ? Stream.of(location(terms.text()))
                : Stream.empty())
        .toList();
  }

  List<SearchMatch> locations(SearchTerms terms) {
    return Stream.concat(
            terms.text().isEmpty() ? Stream.empty() : Stream.of(location(terms.text())),
            recents(terms))
        .toList();
  }

  private SearchMatch location(String text) {
    SourceSpec spec = SourceSpec.of(text);
    return new SearchMatch(
        () -> Icons.of(Material2OutlinedAL.FOLDER_OPEN),
        "Open " + spec,
        "",
        () -> workspace.open(spec));
  }

  private Stream<SearchMatch> pages(SearchTerms terms) {
    return workspace.pages().stream()
        .filter(
            page ->
                terms.areIn(name(page))
                    && (!workspace.current().get().equals(Optional.of(page))
                        || isNamed(page, terms)))
        .map(
            page ->
                new SearchMatch(
                    page.heading().kind(), name(page), "open", () -> workspace.show(page)));
  }

  /** The page in view is offered only for its whole name, where "no match" would be untrue. */
  private static boolean isNamed(Page page, SearchTerms terms) {
    return ("." + name(page)).endsWith("." + terms.text());
  }

  private static String name(Page page) {
    return page.heading().entry().map(TableName::toString).orElse(page.heading().title());
  }

  private Stream<SearchMatch> tables(SearchTerms terms) {
    return workspace.catalogs().stream()
        .filter(_ -> !terms.text().isEmpty())
        .flatMap(
            source ->
                workspace.index().of(source).matching(terms.text()).stream()
                    .filter(entry -> workspace.pageOf(source, entry.name()).isEmpty())
                    .sorted(
                        Comparator.comparing(
                                (CatalogEntry entry) -> !terms.areIn(entry.name().name()))
                            .thenComparingInt(entry -> entry.name().name().length()))
                    .limit(MOST_TABLES)
                    .map(
                        entry ->
                            new SearchMatch(
                                entry.kind() == CatalogEntry.Kind.VIEW
                                    ? NodeKind.VIEW
                                    : NodeKind.TABLE,
                                entry.name().toString(),
                                source.title(),
                                () -> workspace.open(source, entry))));
  }

  private Stream<SearchMatch> recents(SearchTerms terms) {
    return workspace.settings().recents().stream()
        .filter(recent -> !workspace.isOpen(recent) && terms.areIn(recent.title()))
        .map(
            recent ->
                new SearchMatch(
                    () -> Icons.of(Material2AL.HISTORY),
                    recent.title(),
                    recent.place(),
                    () -> workspace.open(recent.spec())));
  }

  private Stream<SearchMatch> commands(SearchTerms terms) {
    return menus.getMenus().stream()
        .flatMap(menu -> menu.getItems().stream())
        .filter(
            item -> item.getOnAction() != null && !item.isDisable() && terms.areIn(item.getText()))
        .map(
            item ->
                new SearchMatch(
                    () -> Icons.of(Material2AL.CHEVRON_RIGHT),
                    item.getText(),
                    item.getAccelerator() == null ? "" : item.getAccelerator().getDisplayText(),
                    item::fire));
  }
}
