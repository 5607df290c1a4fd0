package dev.icekeel.viewers.query;

import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.query.QueryResult;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Banner;
import dev.icekeel.viewers.widget.Link;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What a reader of a result has to know before trusting it. */
final class ResultWarnings {
  static final String READABLE_PART = "Query the readable part";
  private static final int MOST_SHOWN = 2;

  private ResultWarnings() {}

  static List<Banner> of(QueryResult result, TableSession session) {
    List<Banner> banners = new ArrayList<>();
    List<Damage> leftOut = result.leftOut();
    if (!leftOut.isEmpty()) {
      String message =
          "This result is partial and is not the table's true answer. " + ShortText.damage(leftOut);
      Link copy =
          Link.copying(
              "Copy the list",
              () -> leftOut.stream().map(Damage::message).collect(Collectors.joining("\n")));
      banners.add(new Banner(Tone.WARNING, message).action(copy));
    }
    // The window already shows the open table's own notices.
    List<String> notices =
        result.notices().stream()
            .filter(notice -> !session.state().get().notices().contains(notice))
            .toList();
    notices.stream()
        .limit(MOST_SHOWN)
        .forEach(
            notice ->
                banners.add(
                    new Banner(
                            result.skippedMatches().contains(notice) ? Tone.WARNING : Tone.NEUTRAL,
                            notice)
                        .dismissible()));
    if (notices.size() > MOST_SHOWN) {
      banners.add(
          new Banner(
                  Tone.NEUTRAL,
                  Quantities.count((long) notices.size() - MOST_SHOWN, "more notice") + ".")
              .action(Link.copying("Copy all", () -> String.join("\n", notices)))
              .dismissible());
    }
    return banners;
  }
}
