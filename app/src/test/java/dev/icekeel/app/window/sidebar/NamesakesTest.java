package dev.icekeel.app.window.sidebar;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NamesakesTest {
  @Test
  void onlyThePartsThatDifferAreGiven() {
    assertThat(Namesakes.difference("/a/prod/db/t", List.of("/a/test/db/t/"))).isEqualTo("prod");
    assertThat(Namesakes.difference("/a/prod/db/t", List.of("/a/test/db/t", "/a/prod/old/t")))
        .isEqualTo("prod/db");
    assertThat(Namesakes.difference("C:\\copy\\t", List.of("s3://lake/t"))).isEqualTo("copy");
    assertThat(Namesakes.difference("/a/t", List.of())).isEmpty();
  }
}
