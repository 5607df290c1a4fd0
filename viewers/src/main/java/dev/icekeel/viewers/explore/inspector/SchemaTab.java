package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.explore.glossary.Term;
import dev.icekeel.viewers.widget.DenseTable;
import dev.icekeel.viewers.widget.Placeholder;
import dev.icekeel.viewers.widget.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.StringJoiner;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SingleValueParser;
import org.apache.iceberg.types.Types;

/** One schema's fields with their ids, and how it differs from the schema before. */
final class SchemaTab extends VBox {

  private final List<Schema> all;
  private final Label remark = Texts.muted("");

  SchemaTab(InspectorContext in, Schema first) {

    all = in.metadata().schemas().all();
    var choice = new ComboBox<String>();
    all.forEach(
        schema ->
            choice
                .getItems()
                .add(
                    "Schema "
                        + schema.schemaId()
                        + (in.metadata()
                                .schemas()
                                .currentId()
                                .equals(OptionalInt.of(schema.schemaId()))
                            ? " (current)"
                            : "")));
    choice.setAccessibleText("Schema");
    choice.setMinWidth(USE_PREF_SIZE);
    var bar = new HBox(choice, remark);
    bar.getStyleClass().addAll("view-bar", "inspector-bar");
    choice
        .getSelectionModel()
        .selectedIndexProperty()
        .subscribe((_, index) -> getChildren().setAll(bar, fields(index.intValue())));
    if (all.isEmpty()) {
      getChildren()
          .add(Placeholder.error("No schema", "The metadata file has no schema that can be read."));
    }
    choice.getSelectionModel().select(all.indexOf(first));
  }

  static String initialDefault(Types.NestedField field) {
    return SingleValueParser.toJson(field.type(), field.initialDefault());
  }

  private Node fields(int index) {
    Schema schema = all.get(index);
    Map<Integer, Column> before = new LinkedHashMap<>();
    if (index > 0) {
      Column.allOf(all.get(index - 1)).forEach(column -> before.put(column.id(), column));
    }
    List<String> dropped =
        before.values().stream()
            .filter(column -> schema.findField(column.id()) == null)
            .map(Column::name)
            .toList();
    remark.setText(
        Quantities.count(schema.columns().size(), "column")
            + (dropped.isEmpty() ? "" : "; dropped " + String.join(", ", dropped)));
    Set<Integer> identifiers = schema.identifierFieldIds();
    return Tables.explained(
        new DenseTable<>("Fields of the schema", Column.allOf(schema))
            .number("Id", 48, column -> Integer.toString(column.id()), Column::id)
            .text("Column", 170, column -> "    ".repeat(column.depth()) + column.field().name())
            .mono("Type", 130, column -> ShortText.type(column.type()))
            .text(
                "Required",
                80,
                column ->
                    identifiers.contains(column.id())
                        ? "identifier"
                        : column.field().isRequired() ? "required" : "")
            .text(
                "Notes",
                200,
                column ->
                    notes(
                        column.field(),
                        index > 0,
                        Optional.ofNullable(before.get(column.id())).map(Column::field))),
        Term.FIELD_ID,
        Term.COLUMN,
        Term.TYPE,
        Term.REQUIRED,
        Term.SCHEMA_NOTES);
  }

  private static String notes(
      Types.NestedField field, boolean hasPredecessor, Optional<Types.NestedField> before) {
    var notes = new StringJoiner("; ");
    if (hasPredecessor && before.isEmpty()) {
      notes.add("added");
    }
    before
        .filter(old -> !old.name().equals(field.name()))
        .ifPresent(old -> notes.add("renamed from " + old.name()));
    before
        .filter(old -> !ShortText.type(old.type()).equals(ShortText.type(field.type())))
        .ifPresent(old -> notes.add("promoted from " + ShortText.type(old.type())));
    before
        .filter(old -> old.isRequired() != field.isRequired())
        .ifPresent(old -> notes.add(old.isRequired() ? "made optional" : "made required"));
    if (field.initialDefault() != null) {
      notes.add("older rows read " + initialDefault(field));
    }
    if (field.writeDefault() != null) {
      notes.add("default " + SingleValueParser.toJson(field.type(), field.writeDefault()));
    }
    if (field.doc() != null) {
      notes.add(field.doc());
    }
    return notes.toString();
  }
}
