package dev.icekeel.catalog.secret;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  private static final String TOKEN = "t0/k+en?>>of~a=test-that-is-long";

  @Test
  void anEchoIsMaskedHoweverItIsEncodedOrCut() {
    Secrets.remember(TOKEN);
    String encoded = URLEncoder.encode(TOKEN, UTF_8);
    for (String echo :
        List.of(
            TOKEN,
            encoded,
            encoded.replace("%2F", "%2f"),
            URLEncoder.encode(encoded, UTF_8),
            TOKEN.substring(0, 20))) {
      assertThat(Secrets.maskEchoes("Bad " + echo + " here")).isEqualTo("Bad *** here");
    }
    for (String before : List.of("", "a", "ab", "Bearer ")) {
      for (Base64.Encoder base64 : List.of(Base64.getEncoder(), Base64.getUrlEncoder())) {
        String echo = base64.encodeToString((before + TOKEN).getBytes(UTF_8));
        assertThat(Secrets.maskEchoes("Bad id-" + echo + " here")).isEqualTo("Bad *** here");
      }
    }
  }

  @Test
  void anEverydayWordIsMaskedOnlyInOtherPeoplesWords() {
    Secrets.remember("quince");
    assertThat(Secrets.maskEchoes("Bad password quince")).isEqualTo("Bad password ***");
    assertThat(Secrets.mask("s3://quince/t")).isEqualTo("s3://quince/t");
  }

  @ParameterizedTest
  @CsvSource({
    "mysql://u:p@ss/w@db/x is gone, mysql://u:***@db/x is gone",
    "https://h/f?sv=1&sig=abc., https://h/f?sv=***&sig=***.",
    "jdbc:sqlserver://h;user=a;password=b, jdbc:sqlserver://h;user=a;password=***",
    "abfss://box@account/t/day=1/f, abfss://box@account/t/day=1/f",
    "http://h:80/a@b, http://h:80/a@b"
  })
  void anAddressLosesItsCredentialsAndNothingElse(String given, String shown) {
    assertThat(Secrets.mask(given)).isEqualTo(shown);
  }
}
