package dev.icekeel.catalog.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.catalog.PropertyNames;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConnectionTest {
  @Test
  void everyPasswordInAnAddressBecomesASecretOfItsOwn() {
    var connection =
        new Connection(
            "lake",
            ConnectionKind.POSTGRESQL,
            Map.of("uri", "postgresql://ann:one@db/lake?sslpassword=two&sslmode=require"));

    assertThat(connection.values())
        .containsEntry("uri", "postgresql://ann@db/lake?sslmode=require")
        .containsEntry("jdbc.password", "one")
        .containsEntry("jdbc.sslpassword", "two");
    assertThat(PropertyNames.isSecret("jdbc.sslpassword")).isTrue();
  }

  @Test
  void aHeaderOfUnknownMeaningIsASecret() {
    assertThat(PropertyNames.isSecret("header.X-Gateway-Pass")).isTrue();
    assertThat(PropertyNames.isSecret("header.X-Iceberg-Access-Delegation")).isFalse();
  }
}
