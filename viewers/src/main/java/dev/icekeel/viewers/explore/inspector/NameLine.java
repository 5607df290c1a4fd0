package dev.icekeel.viewers.explore.inspector;

import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** A name and a note in a table's cell. Where room is short, the note gives way first. */
final class NameLine extends HBox {
  private final Label name;
  private final Label note;

  NameLine(Label name, Label note) {
    super(5, name, note);
    this.name = name;
    this.note = note;
    setAlignment(Pos.CENTER_LEFT);
  }

  @Override
  protected void layoutChildren() {
    double room = getParent() instanceof Region cell ? cell.getWidth() - getLayoutX() : getWidth();
    double nameWidth = Math.min(snapSizeX(name.prefWidth(-1)), room);
    double noteWidth = Math.min(snapSizeX(note.prefWidth(-1)), room - nameWidth - getSpacing());
    name.resizeRelocate(0, 0, nameWidth, getHeight());
    note.setVisible(noteWidth >= Math.min(32, note.prefWidth(-1)));
    double noteHeight = note.prefHeight(-1);
    note.resizeRelocate(
        nameWidth + getSpacing(),
        snapPositionY((getHeight() - noteHeight) / 2),
        Math.max(0, noteWidth),
        noteHeight);
  }
}
