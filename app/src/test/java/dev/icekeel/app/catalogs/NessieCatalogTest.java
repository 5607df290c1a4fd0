package dev.icekeel.app.catalogs;

import static dev.icekeel.app.catalogs.Opening.failure;
import static dev.icekeel.app.catalogs.Opening.load;
import static dev.icekeel.app.catalogs.Opening.names;
import static dev.icekeel.app.catalogs.Opening.snapshots;
import static dev.icekeel.app.catalogs.Opening.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.table.Refusal;
import dev.icekeel.table.metadata.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class NessieCatalogTest {
  @Test
  void eachReferenceHasItsOwnTables() throws Exception {
    ServedLake lake = ServedLake.sample();
    String products =
        lake.tables().stream()
            .filter(table -> table.name().equals("products"))
            .findFirst()
            .orElseThrow()
            .location();
    try (var nessie =
        new RecordingProxy()
            .with(
                new FakeNessie(
                    Map.of(
                        "main",
                        lake.entries(),
                        "etl/daily",
                        List.of(new ServedLake.Entry("draft", "v1.2", products, false)))))) {
      SourceSpec spec = spec("nessie:" + nessie.uri() + "/api/v1");

      assertThat(names(spec))
          .hasSameSizeAs(lake.entries())
          .contains("shop.archive.orders_2025", "shop.large_orders (view)");
      assertThat(snapshots(load(spec, "shop.products", lake))).isEqualTo(2);
      assertThat(snapshots(load(spec.withRef("etl/daily"), "draft.v1.2", lake))).isEqualTo(2);
      assertThat(failure(spec.withRef("nope"))).contains("--ref: etl/daily, main");
    }
  }

  @Test
  void aSnapshotThatTheMetadataFileDoesNotHaveAsCurrentIsRefused() throws Exception {
    ServedLake lake = ServedLake.sample();
    try (var nessie = new RecordingProxy().with(new FakeNessie(Map.of("main", lake.entries())))) {
      SourceSpec spec = spec("nessie:" + nessie.uri());
      List<Snapshot> snapshots =
          load(spec, "shop.products", lake).table().metadata().snapshots().inOrder();
      var recorded = new AtomicLong(snapshots.getLast().id());
      nessie.with(
          (call, passOn) ->
              call.path().contains("/contents/")
                  ? passOn
                      .call()
                      .edited(
                          json ->
                              json.withObjectProperty("content").put("snapshotId", recorded.get()))
                  : passOn.call());
      assertThat(snapshots(load(spec, "shop.products", lake))).isEqualTo(2);

      recorded.set(snapshots.getFirst().id());
      assertThatThrownBy(() -> load(spec, "shop.products", lake))
          .isInstanceOf(Refusal.class)
          .hasMessageContaining("--at " + recorded);
    }
  }
}
