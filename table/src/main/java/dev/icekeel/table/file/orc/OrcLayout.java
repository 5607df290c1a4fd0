package dev.icekeel.table.file.orc;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.FilePart;
import dev.icekeel.table.file.FilePart.Role;
import dev.icekeel.table.value.Quantities;
import java.util.ArrayList;
import java.util.List;

/** Where an ORC file's bytes go. */
public final class OrcLayout {
  private OrcLayout() {}

  public static List<FilePart> of(OrcFooter footer, long fileLength) {
    List<FilePart> parts = new ArrayList<>();
    parts.add(FilePart.framing("Magic", "ORC", 0, 3));
    for (int number = 0; number < footer.stripes().size(); number++) {
      OrcFooter.Stripe stripe = footer.stripes().get(number);
      parts.add(
          FilePart.of(
                  "Stripe " + number,
                  Quantities.count(stripe.rows(), "row"),
                  Role.DATA,
                  stripe.range())
              .containing(
                  List.of(
                      FilePart.of("Row index", "", Role.INDEX, stripe.index()),
                      FilePart.of("Data", footer.codec(), Role.DATA, stripe.data()),
                      FilePart.of("Stripe footer", "", Role.METADATA, stripe.footer()))));
    }
    var postscript = ByteRange.between(footer.range().end(), fileLength - 1);
    parts.add(FilePart.of("Stripe statistics", "", Role.METADATA, footer.statistics()));
    parts.add(FilePart.of("Footer", "schema and statistics", Role.METADATA, footer.range()));
    parts.add(FilePart.of("Postscript", "codec and lengths", Role.METADATA, postscript));
    parts.add(
        FilePart.framing(
            "Postscript length", Long.toString(postscript.length()), fileLength - 1, 1));
    return FilePart.cover(fileLength, parts);
  }
}
