package dev.icekeel.viewers.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.query.result.Cell;
import dev.icekeel.query.result.ColumnType;
import dev.icekeel.query.result.ResultColumn;
import dev.icekeel.query.result.Row;
import dev.icekeel.table.work.Progress;
import dev.icekeel.viewers.FxTest;
import dev.icekeel.viewers.theme.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ResultGridTest extends FxTest {
  private static final List<ResultColumn> COLUMNS =
      List.of(
          column("id", "BIGINT"),
          column("town", "VARCHAR"),
          column("ship", "STRUCT(code VARCHAR, floor INTEGER)"));

  private final List<String> followed = new ArrayList<>();

  private static ResultColumn column(String name, String type) {
    return new ResultColumn(name, ColumnType.parse(type));
  }

  private static Cell number(Object value) {
    return new Cell.Scalar(Cell.Kind.NUMBER, value.toString());
  }

  private static Cell text(String value) {
    return new Cell.Scalar(Cell.Kind.TEXT, value);
  }

  private static GridRow row(long id, Cell town) {
    return GridRow.of(
        new Row(
            List.of(
                number(id),
                town,
                new Cell.Struct(
                    List.of(
                        new Cell.Field("code", text("c" + id)),
                        new Cell.Field("floor", new Cell.Null()))))));
  }

  private ResultGrid showTowns() {
    List<GridRow> rows =
        List.of(
            row(3574880759688119475L, text("Bern")),
            row(10, new Cell.Null()),
            row(9, text("")),
            row(3574880759688119474L, text("=cmd|' /c calc'!A0")),
            row(-2, text("Graz"))
                .struck()
                .withNote("deleted by a.parquet", () -> followed.add("a.parquet")),
            row(7, text("Linz\n=1+1"))
                .withTone(Tone.SUCCESS)
                .withChanged(Set.of(1))
                .withNote("updated"));
    return show(
        () ->
            new ResultGrid(tasks, "Towns")
                .show(GridRows.of(COLUMNS, rows))
                .onFilter(followed::add));
  }

  /** Rows that exist only when asked for, where each cell says its own place. */
  private record Endless(List<ResultColumn> columns, long size, boolean counted)
      implements GridRows {
    @Override
    public List<GridRow> read(long first, int count, Progress progress) {
      return LongStream.range(first, Math.min(size, first + count))
          .mapToObj(
              row ->
                  GridRow.of(
                      new Row(
                          IntStream.range(0, columns.size())
                              .mapToObj(column -> text(row + "/" + column))
                              .toList())))
          .toList();
    }

    @Override
    public OptionalLong total() {
      return counted ? OptionalLong.of(size) : OptionalLong.empty();
    }
  }

  private String clipboard() {
    settle();
    return onFx(() -> Clipboard.getSystemClipboard().getString());
  }

  private List<String> firstColumn(ResultGrid grid) {
    settle();
    return onFx(grid::rows).read(0, 10, Progress.NONE).stream()
        .map(row -> row.row().get(0).text())
        .toList();
  }

  @Test
  void showsTypesWholeIdsAndNullUnlikeText() {
    showTowns();
    waitForText("Bern");
    assertThat(texts()).contains("id", "bigint", "struct", "3574880759688119475", "Linz↵=1+1");
    Label id = lookup("3574880759688119475").queryAs(Label.class);
    assertThat(id.isTextTruncated()).isFalse();
    assertThat(id.getAlignment()).isEqualTo(Pos.CENTER_RIGHT);
    assertThat(lookup("NULL").queryAs(Label.class).getFont().getStyle()).isEqualTo("Italic");
    assertThat(lookup("Graz").queryAs(Label.class).lookup(".text"))
        .matches(text -> ((javafx.scene.text.Text) text).isStrikethrough());
    clickOn("deleted by a.parquet");
    assertThat(followed).containsExactly("a.parquet");
  }

  @Test
  void clickingAHeaderSortsUpThenDownThenNot() {
    ResultGrid grid = showTowns();
    clickOn("id");
    assertThat(firstColumn(grid))
        .containsExactly("-2", "7", "9", "10", "3574880759688119474", "3574880759688119475");
    clickOn("↑ id");
    assertThat(firstColumn(grid)).startsWith("3574880759688119475", "3574880759688119474", "10");
    clickOn("↓ id");
    assertThat(firstColumn(grid)).startsWith("3574880759688119475", "10", "9");
  }

  @Test
  void copiesABlockSoThatASpreadsheetRunsNothing() {
    showTowns();
    clickOn("Bern")
        .push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.DOWN)
        .push(KeyCode.SHORTCUT, KeyCode.C);
    assertThat(clipboard()).isEqualTo("Bern\n\n\n'=cmd|' /c calc'!A0\nGraz\n\"Linz\n=1+1\"");
    clickOn("-2").push(KeyCode.SHORTCUT, KeyCode.C);
    assertThat(clipboard()).isEqualTo("-2");
  }

  @Test
  void theMenuCopiesAsSqlOrHexAndFilters() {
    showTowns();
    openMenuOf("=cmd|' /c calc'!A0");
    clickOn("Copy as SQL");
    assertThat(clipboard()).isEqualTo("'=cmd|'' /c calc''!A0'");
    openMenuOf("Bern");
    clickOn("Copy as hex");
    assertThat(clipboard()).isEqualTo("4265726e");
    openMenuOf("NULL");
    clickOn("Filter by this value");
    assertThat(followed).containsExactly("\"town\" IS NULL");
  }

  @Test
  void enterOpensANestedValueInAPanelThatFollowsTheSelection() {
    showTowns();
    clickOn("10").type(KeyCode.END, KeyCode.ENTER);
    waitUntil(() -> lookup("c10").tryQuery().isPresent());
    type(KeyCode.DOWN);
    waitUntil(() -> lookup("c9").tryQuery().isPresent());
    assertThat(lookup(".grid-body").query().getAccessibleText()).startsWith("Towns, row 3, ship: ");
    screenshot("grid");
  }

  @Test
  void reachesTheLastOfTenMillionRowsAndTwoThousandColumnsWithFewNodes() {
    List<ResultColumn> columns =
        IntStream.range(0, 2000).mapToObj(i -> column("c" + i, "VARCHAR")).toList();
    show(() -> new ResultGrid(tasks, "Wide").show(new Endless(columns, 10_000_000, true)));
    clickOn("0/0").push(KeyCode.SHORTCUT, KeyCode.END);
    waitForText("9999999/1999");
    assertThat(lookup(".grid-cell").queryAll()).hasSizeLessThan(700);
    push(KeyCode.SHORTCUT, KeyCode.A).push(KeyCode.SHORTCUT, KeyCode.C);
    waitForText("At most 1,000,000 cells can be copied");
  }

  @Test
  void rowsOfUnknownNumberArriveOnScroll() {
    ResultGrid grid =
        show(
            () ->
                new ResultGrid(tasks, "Long")
                    .show(new Endless(List.of(column("c", "VARCHAR")), 700, false)));
    assertThat(onFx(() -> grid.extent().getValue())).isEqualTo(new ResultGrid.Extent(500, false));
    clickOn("0/0").push(KeyCode.SHORTCUT, KeyCode.END);
    waitUntil(() -> grid.extent().getValue().equals(new ResultGrid.Extent(700, true)));
  }

  /** Rows of 200 KB, of which a read gives eleven. */
  private record Large(List<ResultColumn> columns) implements GridRows {
    @Override
    public List<GridRow> read(long first, int count, Progress progress) {
      return LongStream.range(first, Math.min(300, first + Math.min(count, 11)))
          .mapToObj(
              row -> GridRow.of(new Row(List.of(text("row " + row), text("x".repeat(200_000))))))
          .toList();
    }

    @Override
    public OptionalLong total() {
      return OptionalLong.of(300);
    }
  }

  @Test
  void largeRowsArriveInSmallPages() {
    show(
        () ->
            new ResultGrid(tasks, "Large")
                .show(new Large(List.of(column("name", "VARCHAR"), column("text", "VARCHAR")))));
    waitForText("row 12");
    clickOn("row 0").push(KeyCode.SHORTCUT, KeyCode.END).push(KeyCode.HOME);
    waitForText("row 299");
    waitForText("row 288");
  }
}
