package dev.icekeel.catalog.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UrlsTest {
  @ParameterizedTest
  @CsvSource({
    "postgresql://me:hu?sh@db/lake, postgresql://me@db/lake",
    "postgresql://me:hush@db/lake?user=a@b, postgresql://me@db/lake?user=a@b",
    "postgresql://db:5432?user=a@b, postgresql://db:5432?user=a@b",
    "postgresql://[::1]:5432/lake?user=a@b, postgresql://[::1]:5432/lake?user=a@b",
    "postgresql://db/lake?password=hush&ssl=true&sslpassword=hush, postgresql://db/lake?ssl=true",
    "postgresql://db/lake?sslkey=/me.key, postgresql://db/lake?sslkey=/me.key",
    "s3://b/v1.metadata.json?X-Amz-Signature=hush, s3://b/v1.metadata.json",
    "https://host/v1.metadata.json?X-Amz-Signature=hush, https://host/v1.metadata.json"
  })
  void anAddressIsShownWithoutItsSecrets(String given, String shown) {
    assertThat(Urls.withoutSecrets(given)).isEqualTo(shown);
  }

  @Test
  void aMalformedAddressIsQuotedWithoutItsPassword() {
    assertThatThrownBy(() -> Urls.parse("https://me:hu^sh@host/api", "uri"))
        .hasMessageContaining("\"https://me@host/api\"");
  }
}
