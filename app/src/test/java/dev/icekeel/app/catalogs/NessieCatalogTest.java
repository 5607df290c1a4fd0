package dev.icekeel.app.catalogs;

import static dev.icekeel.app.catalogs.Opening.failure;
import static dev.icekeel.app.catalogs.Opening.load;
import static dev.icekeel.app.catalogs.Opening.names;
import static dev.icekeel.app.catalogs.Opening.snapshots;
import static dev.icekeel.app.catalogs.Opening.spec;
import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.catalog.source.SourceSpec;
import java.util.List;
import java.util.Map;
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
}
