package dev.icekeel.app.catalogs;

import static dev.icekeel.app.catalogs.Opening.failure;
import static dev.icekeel.app.catalogs.Opening.load;
import static dev.icekeel.app.catalogs.Opening.names;
import static dev.icekeel.app.catalogs.Opening.snapshots;
import static dev.icekeel.app.catalogs.Opening.spec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.app.catalogs.RecordingProxy.Answer;
import dev.icekeel.catalog.TableNotLoaded;
import dev.icekeel.catalog.source.SourceSpec;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class GlueCatalogTest {
  private static SourceSpec glue(Object endpoint) {
    return spec(
        "glue:eu-west-1",
        "glue.endpoint=" + endpoint,
        "glue.access-key-id=AK",
        "glue.secret-access-key=SK");
  }

  @Test
  void listsAndLoadsIcebergTablesAndOffersTheFolderOfAnyOther() throws Exception {
    ServedLake lake = ServedLake.sample();
    Aws.registerInGlue(lake, "eu-west-1");
    Aws.glue(
        "eu-west-1",
        "CreateTable",
        "{'DatabaseName': 'shop', 'TableInput': {'Name': 'lost', 'StorageDescriptor': {'Location': 's3://b/lost'}}}");
    SourceSpec spec = glue(Servers.glue());

    assertThat(names(spec))
        .contains("shop.orders", "shop_archive.orders_2025")
        .doesNotContain("shop.lost");
    assertThat(snapshots(load(spec, "products", lake))).isEqualTo(2);
    assertThatThrownBy(() -> load(spec, "shop.nope", lake))
        .hasMessageContaining("no table shop.nope");
    assertThatThrownBy(() -> load(spec, "shop.lost", lake))
        .isInstanceOf(TableNotLoaded.class)
        .hasMessageContaining("s3://b/lost");
  }

  @Test
  void followsPagesAndExplainsRejectedCredentials() throws IOException {
    try (var glue = new RecordingProxy()) {
      glue.with(
          (call, _) ->
              Answer.of(
                  200,
                  call.header("X-Amz-Target").endsWith("GetTables")
                      ? "{\"TableList\": [{\"Name\": \"t\", \"Parameters\": {\"table_type\": \"iceberg\"}}]}"
                      : call.body().contains("more")
                          ? "{\"DatabaseList\": [{\"Name\": \"b\"}]}"
                          : "{\"DatabaseList\": [{\"Name\": \"a\"}], \"NextToken\": \"more\"}"));
      assertThat(names(glue(glue.uri()))).containsExactly("a.t", "b.t");

      glue.with(
          (_, _) ->
              Answer.of(
                  400,
                  "{\"__type\": \"ExpiredTokenException\", \"message\": \"The security token is expired\"}"));
      assertThat(failure(glue(glue.uri())))
          .startsWith("SIGN_IN")
          .contains("expired", "glue in eu-west-1");
    }
  }
}
