package dev.icekeel.viewers.widget;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import javafx.scene.control.ConstrainedColumnResizeBase;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableColumnBase;
import javafx.scene.control.TableView;
import javafx.util.Callback;

/**
 * Shares a table's width by what its columns hold: no column is cut while another has room to
 * spare, and the widest give way first. Once the user has dragged an edge, JavaFX takes over.
 */
@SuppressWarnings("rawtypes") // TableView declares its policies with the raw type.
final class ColumnShares extends ConstrainedColumnResizeBase
    implements Callback<TableView.ResizeFeatures, Boolean> {
  private final Map<TableColumnBase<?, ?>, Double> needs = new HashMap<>();
  private boolean isSizedByUser;

  /** Notes the width of something in a column, and says whether it is the widest so far. */
  boolean need(TableColumnBase<?, ?> column, double width) {
    boolean isWidest = width > needs.getOrDefault(column, 0.0);
    if (isWidest) {
      needs.put(column, Math.ceil(width));
    }
    return isWidest;
  }

  @Override
  public Boolean call(TableView.ResizeFeatures request) {
    TableView.ResizeFeatures<?> typed = request;
    // JavaFX also asks by itself, for a column whose width happens to be its default.
    isSizedByUser |= typed.getColumn() != null && typed.getTable().isPressed();
    return isSizedByUser
        ? TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS.call(typed)
        : share(typed);
  }

  private <R> boolean share(TableView.ResizeFeatures<R> request) {
    List<TableColumn<R, ?>> columns = request.getTable().getVisibleLeafColumns();
    double room = request.getContentWidth();
    if (room <= 0) {
      return false;
    }
    boolean isEnough =
        columns.stream().mapToDouble(column -> allowed(column, needOf(column))).sum() <= room;
    DoubleFunction<double[]> widthsAt =
        level -> columns.stream().mapToDouble(each -> widthAt(each, level, isEnough)).toArray();
    double low = 0;
    for (double step = room / 2; step > 0.005; step /= 2) {
      low += Arrays.stream(widthsAt.apply(low + step)).sum() <= room ? step : 0;
    }
    double[] widths = widthsAt.apply(low);
    for (int i = 0; i < widths.length; i++) {
      request.setColumnWidth(columns.get(i), Math.floor(widths[i]));
    }
    return true;
  }

  /** With enough room, the level is the spare room given out; without, it caps every width. */
  private double widthAt(TableColumnBase<?, ?> column, double level, boolean isEnough) {
    double need = needOf(column);
    return allowed(
        column, isEnough ? need + column.getPrefWidth() * level / 20 : Math.min(need, level));
  }

  private double needOf(TableColumnBase<?, ?> column) {
    return needs.getOrDefault(column, column.getPrefWidth());
  }

  private static double allowed(TableColumnBase<?, ?> column, double width) {
    return Math.max(column.getMinWidth(), Math.min(width, column.getMaxWidth()));
  }
}
