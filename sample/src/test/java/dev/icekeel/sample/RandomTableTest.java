package dev.icekeel.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RandomTableTest {
  @TempDir Path folder;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("seeds", 8));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void icebergJavaReadsWhatTheModelHolds(long seed) {
    RandomTable random = RandomTable.write(folder, seed);

    for (RandomTable.Version version : random.versions()) {
      if (hasKeyThatIcebergJavaMisses(random.table().iceberg(), version)) {
        return;
      }
      assertThat(random.table().rowsAt(version.snapshotId()))
          .containsExactlyInAnyOrderElementsOf(version.rows());
    }
    assertThat(random.table().rows()).containsExactlyInAnyOrderElementsOf(random.current().rows());
  }

  @Test
  void aSeedGivesTheSameHistoryAgain() {
    assertThat(history(folder.resolve("one"))).isEqualTo(history(folder.resolve("two")));
  }

  /** Iceberg Java 1.12 leaves some rows that a UUID, fixed or nested equality key deletes. */
  private static boolean hasKeyThatIcebergJavaMisses(Table table, RandomTable.Version version) {
    Set<Integer> keys = new HashSet<>();
    SnapshotChanges.builderFor(table)
        .snapshot(table.snapshot(version.snapshotId()))
        .build()
        .addedDeleteFiles()
        .forEach(
            file -> keys.addAll(Objects.requireNonNullElse(file.equalityFieldIds(), List.of())));
    return Leaf.of(version.schema()).stream()
        .filter(leaf -> keys.contains(leaf.id()))
        .anyMatch(
            leaf ->
                leaf.path().size() > 1
                    || leaf.type() instanceof Types.UUIDType
                    || leaf.type() instanceof Types.FixedType);
  }

  private static List<String> history(Path folder) {
    return RandomTable.write(folder, 1).versions().stream()
        .map(version -> version.snapshotId() + " " + version.rows())
        .toList();
  }
}
