package dev.icekeel.app.cli;

import static dev.icekeel.app.cli.Run.icekeel;
import static dev.icekeel.sample.Row.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.icekeel.sample.Damage;
import dev.icekeel.sample.TestTable;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShowCommandTest {
  @TempDir Path folder;
  private TestTable table;

  @BeforeEach
  void writeTable() {
    table =
        TestTable.in(folder)
            .schema("id long not null, town string, total double")
            .partitionBy("town")
            .create()
            .append(row(1, "Bern", -900.0), row(2, "Bern", null))
            .tag("first")
            .alter(schema -> schema.renameColumn("total", "amount"))
            .append(row(3, "\u001b[2JGraz", 4.5));
  }

  @Test
  void printsTheTreeDownToFilesWithBoundsOnRequest() {
    assertThat(icekeel("show", table.folder()).out())
        .contains("format v2", "2 snapshots", "manifest list", "2 rows", "town=Bern", "[main]")
        .doesNotContain("-900.0");
    assertThat(icekeel("show", table.folder(), "--bounds").out())
        .contains("amount:  -900.0 .. -900.0  values 2  nulls 1")
        .doesNotContain("\u001b");
  }

  @Test
  void aTagBringsItsOwnSchemaAndSnapshotIdsAreStrings() {
    JsonNode shown =
        icekeel("show", table.folder(), "--at", "first", "--bounds", "--format", "json").json();

    assertThat(shown.get("selectedSnapshot").textValue())
        .isEqualTo(table.snapshotIds().getFirst().toString());
    assertThat(shown.get("manifests")).hasSize(1);
    assertThat(shown.at("/manifests/0/files/0/columns/2/name").asText()).isEqualTo("total");
    assertThat(shown.at("/manifests/0/files/0/columns/2/lower").asText()).isEqualTo("-900.0");
    assertThat(shown.at("/manifests/0/files/0/columns/0/nans").isNull()).isTrue();
  }

  @Test
  void aDamagedManifestSpoilsOnlyItsOwnNode() {
    Path manifest = Damage.to(table).manifests().getFirst();
    Damage.truncate(manifest, 40);

    Run run = icekeel("show", table.folder());

    assertThat(run.exitCode()).isZero();
    assertThat(run.out()).contains(manifest.getFileName() + " is cut off", "town=Bern");
  }

  @Test
  void anUnknownRefIsRefusedWithTheKnownOnes() {
    Run run = icekeel("show", table.folder(), "--at", "frist");

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).contains("no branch or tag 'frist'", "first");
  }
}
