package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.diagnose.explore.EntryColumn;
import dev.icekeel.diagnose.explore.Predicates;
import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.Metric;
import dev.icekeel.table.scan.Filter;
import dev.icekeel.table.scan.Pruner;
import dev.icekeel.table.value.Bound;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.value.Value;
import dev.icekeel.viewers.explore.glossary.Term;
import dev.icekeel.viewers.widget.CopyMenu;
import dev.icekeel.viewers.widget.Link;
import dev.icekeel.viewers.widget.Texts;
import dev.icekeel.viewers.widget.VisibleText;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.apache.iceberg.TableProperties;

/**
 * The bytes behind one column's bounds, the rule that decodes them, and what they let a query skip.
 */
final class BoundCard extends VBox {
  private static final int MOST_BYTES_SHOWN = 10;

  private final InspectorContext in;
  private final EntryColumn column;
  private final TextFlow story = new TextFlow();

  BoundCard(InspectorContext in, ManifestEntry entry, EntryColumn column) {
    this.in = in;
    this.column = column;
    getStyleClass().addAll("note-card", "bound-card");
    setMinHeight(USE_PREF_SIZE);
    String name = column.column().name();
    Optional<Bound> either = column.lower().or(column::upper);
    getChildren()
        .add(
            Texts.strong(
                either.isPresent()
                    ? "How the bounds of " + name + " are stored"
                    : "No bounds are stored for " + name));
    if (either.isPresent()) {
      var bytes = new GridPane(10, 4);
      for (int i = 0; i < 3; i++) {
        bytes
            .getColumnConstraints()
            .add(new ColumnConstraints(USE_PREF_SIZE, USE_COMPUTED_SIZE, USE_PREF_SIZE));
      }
      column.lower().ifPresent(bound -> addBytes(bytes, "Lower", Term.LOWER_BOUND, bound, ">="));
      column.upper().ifPresent(bound -> addBytes(bytes, "Upper", Term.UPPER_BOUND, bound, "<="));
      getChildren().add(bytes);
      tellRule();
    } else {
      say(
          column.standing() == EntryColumn.Standing.ADDED_LATER
              ? addedLater(in, column) + ". "
              : column.isAllNull()
                  ? "Every value is null, and bounds leave nulls out. "
                  : "They are unknown, which says nothing of the values: writers may leave them out. ");
    }
    tellHistory();
    offerTrial(entry);
    getChildren().addAll(story, counts());
  }

  static String addedLater(InspectorContext in, EntryColumn column) {
    String added = "Added after this file was written";
    // A name mapping can find the column in an imported file all the same, and an enclosing struct
    // may have a default of its own.
    if (in.metadata().properties().containsKey(TableProperties.DEFAULT_NAME_MAPPING)) {
      return added;
    }
    return added
        + ": reads as "
        + (column.column().field().initialDefault() == null
            ? "NULL"
            : "its default, " + SchemaTab.initialDefault(column.column().field()));
  }

  static void fillMenu(
      CopyMenu menu, InspectorContext in, EntryColumn column, Bound bound, String operator) {
    bound.decoded().ifPresent(value -> menu.copy("Copy as text", value.text()));
    menu.copy("Copy as hex", bound.bytes().hex());
    bound
        .decoded()
        .flatMap(Predicates::literal)
        .ifPresent(
            literal -> {
              menu.copy("Copy as SQL", literal);
              if (column.isFilterable()) {
                String name = Predicates.column(in.state().schema(), column.column().id());
                menu.separator()
                    .action(
                        "Filter by this value", () -> in.filterBy().accept(name + " = " + literal))
                    .action(
                        "Filter by " + operator + " this value",
                        () -> in.filterBy().accept(name + " " + operator + " " + literal));
              }
            });
  }

  private void addBytes(GridPane grid, String title, Term term, Bound bound, String operator) {
    var boxes = new HBox(3);
    byte[] bytes = bound.bytes().toArray();
    int shown = bytes.length <= MOST_BYTES_SHOWN ? bytes.length : MOST_BYTES_SHOWN - 2;
    for (int i = 0; i < shown; i++) {
      boxes.getChildren().add(Texts.styled(HexFormat.of().toHexDigits(bytes[i]), "mono", "byte"));
    }
    if (shown < bytes.length || shown == 0) {
      boxes
          .getChildren()
          .add(
              Texts.caption(
                  shown == 0
                      ? "no bytes"
                      : " +" + Quantities.count((long) bytes.length - shown) + " more"));
    }
    boxes.getStyleClass().add("bytes");
    Consumer<CopyMenu> menu = items -> fillMenu(items, in, column, bound, operator);
    Label value = Texts.mono(bound.decoded().map(Value::text).orElse("malformed"));
    value.setTooltip(new Tooltip(bound.text()));
    grid.addRow(
        grid.getRowCount(),
        in.explanations().explain(Texts.caption(title), term),
        CopyMenu.on(boxes, menu),
        Texts.muted("→"),
        CopyMenu.on(value, menu));
  }

  private void tellRule() {
    say("Field " + column.column().id() + " in ");
    quote(column.lower().isPresent() ? "lower_bounds" : "upper_bounds");
    if (column.lower().isPresent() && column.upper().isPresent()) {
      say(" and ");
      quote("upper_bounds");
    }
    say(
        ": "
            + Stream.concat(column.lower().stream(), column.upper().stream())
                .map(
                    bound ->
                        switch (bound) {
                          case Bound.Decoded decoded -> decoded.rule();
                          case Bound.Malformed malformed -> malformed.why();
                        })
                .distinct()
                .collect(Collectors.joining("; "))
            + ". ");
  }

  private void tellHistory() {
    column
        .formerName()
        .ifPresent(
            name ->
                say(
                    "It was called "
                        + name
                        + " when the file was written; the field id ties the two together. "));
    column
        .formerType()
        .ifPresent(
            type ->
                say(
                    "Its type has been promoted from "
                        + type
                        + " to "
                        + column.column().type()
                        + ". "));
    if (column.standing() == EntryColumn.Standing.DROPPED) {
      say("The column has been dropped, but its values are still in the file. ");
    }
  }

  /** Offers only a predicate that the pruner really skips this file for. */
  private void offerTrial(ManifestEntry entry) {
    if (!column.isFilterable() || entry.file().content() != FileContent.DATA || !entry.isLive()) {
      return;
    }
    column
        .lower()
        .flatMap(Bound::decoded)
        .ifPresent(
            lower ->
                Predicates.literal(lower)
                    .ifPresent(
                        literal -> {
                          var below =
                              new Filter.Term(
                                  column.column().id(),
                                  column.column().name(),
                                  Filter.Operator.LESS,
                                  List.of(lower));
                          if (!new Pruner(in.state(), below).judge(entry.file()).mayMatch()) {
                            String predicate =
                                Predicates.column(in.state().schema(), column.column().id())
                                    + " < "
                                    + literal;
                            say("A query for ");
                            quote(
                                predicate.length() > 80
                                    ? predicate.substring(0, 79) + "…"
                                    : predicate);
                            say(" skips this file without opening it. ");
                            story
                                .getChildren()
                                .add(new Link("Try it", () -> in.filterBy().accept(predicate)));
                          }
                        }));
  }

  private Node counts() {
    var counts = new FlowPane(16, 2);
    counts
        .getChildren()
        .addAll(
            count(
                "Type",
                Term.TYPE,
                column.standing() == EntryColumn.Standing.UNKNOWN
                    ? ShortText.UNKNOWN
                    : ShortText.type(column.column().type())),
            count("Values", Term.VALUE_COUNT, ShortText.count(column.count(Metric.VALUES))),
            count("Nulls", Term.NULL_COUNT, ShortText.count(column.count(Metric.NULLS))));
    if (column.canHoldNaN()) {
      counts
          .getChildren()
          .add(count("NaNs", Term.NAN_COUNT, ShortText.count(column.count(Metric.NANS))));
    }
    counts
        .getChildren()
        .add(count("Bytes", Term.COLUMN_SIZE, ShortText.count(column.count(Metric.SIZE))));
    return counts;
  }

  private Node count(String title, Term term, String value) {
    return Links.line(
        in.explanations().explain(Texts.caption(title), term),
        value.equals(ShortText.UNKNOWN)
            ? Texts.absent(value)
            : CopyMenu.on(Texts.plain(value), value));
  }

  private void say(String words) {
    write(words, "muted");
  }

  private void quote(String code) {
    write(code.length() < 40 ? code.replace(' ', '\u00a0') : code, "muted", "mono");
  }

  private void write(String words, String... styleClasses) {
    var text = new Text(VisibleText.line(words, 300));
    text.getStyleClass().addAll(styleClasses);
    story.getChildren().add(text);
  }
}
