package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.explore.glossary.Explanations;
import dev.icekeel.viewers.explore.glossary.Term;
import dev.icekeel.viewers.widget.CopyMenu;
import dev.icekeel.viewers.widget.Texts;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;

/** A page of named values, each name explained by the glossary. */
final class FieldList extends ScrollPane {
  private final GridPane grid = new GridPane();
  private final Explanations explanations;

  FieldList(InspectorContext in) {
    explanations = in.explanations();
    var names = new ColumnConstraints();
    names.setMinWidth(USE_PREF_SIZE);
    grid.getColumnConstraints().add(names);
    grid.getStyleClass().add("field-list");
    setContent(grid);
    setFitToWidth(true);
    setHbarPolicy(ScrollBarPolicy.NEVER);
  }

  FieldList add(String name, Term term, Node value) {
    Label label = explanations.explain(Texts.muted(name), term);
    label.setLabelFor(value);
    grid.addRow(grid.getRowCount(), label, value);
    return this;
  }

  FieldList add(String name, Term term, String value) {
    return add(name, term, CopyMenu.on(Texts.plain(value), value));
  }

  FieldList id(String name, Term term, Optional<String> value) {
    return add(
        name,
        term,
        value
            .map(
                text -> {
                  Label label = Texts.path(text);
                  label.getStyleClass().remove("muted");
                  return label;
                })
            .orElseGet(() -> Texts.absent("not recorded")));
  }

  FieldList number(String name, Term term, OptionalLong value) {
    return id(name, term, value.stream().mapToObj(Long::toString).findFirst());
  }

  FieldList number(String name, Term term, OptionalInt value) {
    return id(name, term, value.stream().mapToObj(Integer::toString).findFirst());
  }

  FieldList size(String name, Term term, OptionalLong bytes) {
    return add(
        name,
        term,
        bytes.isEmpty()
            ? Texts.absent("not recorded")
            : CopyMenu.on(
                Links.line(
                    Texts.plain(ShortText.size(bytes)),
                    Texts.muted("(" + Quantities.count(bytes.getAsLong(), "byte") + ")")),
                Long.toString(bytes.getAsLong())));
  }
}
