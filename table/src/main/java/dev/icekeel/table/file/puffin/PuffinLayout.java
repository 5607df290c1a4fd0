package dev.icekeel.table.file.puffin;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.FilePart;
import dev.icekeel.table.file.FilePart.Role;
import java.util.ArrayList;
import java.util.List;

/** Where a Puffin file's bytes go. */
public final class PuffinLayout {
  private PuffinLayout() {}

  public static List<FilePart> of(PuffinFile puffin, long fileLength) {
    List<FilePart> parts = new ArrayList<>();
    if (puffin.blobs().stream().noneMatch(blob -> blob.range().offset() == 0)) {
      parts.add(FilePart.framing("Magic", "PFA1", 0, 4));
    }
    for (int number = 0; number < puffin.blobs().size(); number++) {
      Blob blob = puffin.blobs().get(number);
      parts.add(
          FilePart.of("Blob " + number, blob.type(), Role.DATA, blob.range())
              .containing(blob.isDeletionVector() ? vector(blob.range()) : List.of()));
    }
    puffin.footer().map(PuffinLayout::footer).ifPresent(parts::add);
    return FilePart.cover(fileLength, parts);
  }

  private static List<FilePart> vector(ByteRange blob) {
    var bitmap = ByteRange.between(blob.offset() + 8, blob.end() - 4);
    return List.of(
        FilePart.framing("Length", "big-endian", blob.offset(), 4),
        FilePart.framing("Magic", "D1 D3 39 64", blob.offset() + 4, 4),
        FilePart.of("Positions", "64-bit Roaring bitmap", Role.DATA, bitmap),
        FilePart.framing("Checksum", "CRC-32, big-endian", bitmap.end(), 4));
  }

  private static FilePart footer(PuffinFile.Footer footer) {
    ByteRange payload = footer.payload();
    var whole = ByteRange.between(payload.offset() - 4, payload.end() + 12);
    return FilePart.of("Footer", "", Role.METADATA, whole)
        .containing(
            List.of(
                FilePart.framing("Magic", "PFA1", whole.offset(), 4),
                FilePart.of(
                    "Payload", footer.compressed() ? "JSON, LZ4" : "JSON", Role.METADATA, payload),
                FilePart.framing("Payload size", Long.toString(payload.length()), payload.end(), 4),
                FilePart.framing("Flags", "", payload.end() + 4, 4),
                FilePart.framing("Magic", "PFA1", payload.end() + 8, 4)));
  }
}
