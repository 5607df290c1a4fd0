package dev.icekeel.app.window;

import dev.icekeel.viewers.widget.Placeholder;
import java.io.File;
import java.util.function.Consumer;
import javafx.scene.Scene;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.material2.Material2MZ;

/** Opens files that are dropped anywhere on the window, and says so while they hover. */
final class DropZone extends StackPane {
  DropZone(Scene scene, Consumer<File> open) {
    super(
        Placeholder.empty(
            Material2MZ.SAVE_ALT,
            "Drop to open",
            "A table's folder, a warehouse, a catalog or a single file"));
    getStyleClass().add("drop-zone");
    setMouseTransparent(true);
    setVisible(false);
    scene.addEventFilter(
        DragEvent.DRAG_OVER,
        event -> {
          if (event.getDragboard().hasFiles()) {
            // Never MOVE, after which the sender would delete the file.
            event.acceptTransferModes(TransferMode.COPY, TransferMode.LINK);
            setVisible(true);
            event.consume();
          }
        });
    scene.addEventHandler(DragEvent.DRAG_EXITED, _ -> setVisible(false));
    scene.addEventFilter(
        DragEvent.DRAG_DROPPED,
        event -> {
          setVisible(false);
          if (event.getDragboard().hasFiles()) {
            event.getDragboard().getFiles().forEach(open);
            event.setDropCompleted(true);
            event.consume();
          }
        });
  }
}
