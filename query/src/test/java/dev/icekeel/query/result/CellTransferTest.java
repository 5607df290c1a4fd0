package dev.icekeel.query.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class CellTransferTest {
  @Test
  void aColumnThatNestsPastTheLimitIsRefused() {
    assertThat(CellTransfer.encode("c", structs(64))).contains("json_array");
    assertThatThrownBy(() -> CellTransfer.encode("c", structs(65)))
        .hasMessageContaining("the limit of 64 levels");
  }

  private static ColumnType structs(int depth) {
    return ColumnType.parse("STRUCT(a ".repeat(depth) + "BIGINT" + ")".repeat(depth));
  }
}
