package dev.icekeel.diagnose.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.finding.Finding;
import dev.icekeel.sample.TestTable;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RandomBoundsTest {
  @TempDir Path folder;

  @Test
  void boundsAreInvertedWhereIcebergJavaOrdersThemSo() {
    var random = new Random(11);
    TestTable table = TestTable.in(folder).schema("i int, l long, d double, s string").create();
    AppendFiles append = table.iceberg().newFastAppend();
    List<String> inverted = new ArrayList<>();
    for (int file = 0; file < 300; file++) {
      String path = folder + "/data/" + file + ".parquet";
      Map<Integer, ByteBuffer> lower = new HashMap<>();
      Map<Integer, ByteBuffer> upper = new HashMap<>();
      for (Types.NestedField column : table.iceberg().schema().columns()) {
        Type.PrimitiveType type = column.type().asPrimitiveType();
        Object least = value(type, random);
        Object greatest = value(type, random);
        if (random.nextBoolean()) {
          lower.put(column.fieldId(), Conversions.toByteBuffer(type, least));
          upper.put(column.fieldId(), Conversions.toByteBuffer(type, greatest));
          if (Comparators.forType(type).compare(least, greatest) > 0) {
            inverted.add(path);
          }
        }
      }
      append.appendFile(
          DataFiles.builder(table.iceberg().spec())
              .withPath(path)
              .withFileSizeInBytes(1)
              .withMetrics(new Metrics(1L, null, null, null, null, lower, upper))
              .build());
    }
    append.commit();

    assertThat(Tables.check(table, Depth.METADATA).findings())
        .filteredOn(finding -> finding.rule().id().equals("invalid-bound"))
        .extracting(Finding::file)
        .hasSameElementsAs(inverted);
  }

  private static Object value(Type type, Random random) {
    return switch (type.typeId()) {
      case INTEGER -> random.nextInt() >> random.nextInt(32);
      case LONG -> random.nextLong() >> random.nextInt(64);
      case DOUBLE -> random.nextGaussian();
      default -> List.of("", "a", "ab", "b", "é", "z").get(random.nextInt(6));
    };
  }
}
