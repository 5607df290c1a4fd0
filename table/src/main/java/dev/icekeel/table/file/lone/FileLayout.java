package dev.icekeel.table.file.lone;

import dev.icekeel.table.avro.AvroContainer;
import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.FilePart;
import dev.icekeel.table.file.FilePart.Role;
import dev.icekeel.table.file.Magic;
import dev.icekeel.table.file.orc.OrcFooter;
import dev.icekeel.table.file.orc.OrcLayout;
import dev.icekeel.table.file.parquet.ParquetFooter;
import dev.icekeel.table.file.parquet.ParquetLayout;
import dev.icekeel.table.file.puffin.PuffinFile;
import dev.icekeel.table.file.puffin.PuffinLayout;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Where the bytes of any file go. What does not decode is "not accounted for". */
public final class FileLayout {
  private static final int SYNC_BYTES = 16;

  private FileLayout() {}

  public static List<FilePart> of(StoredFile stored, Progress progress) {
    var file = new WatchedFile(stored, progress);
    long length = file.length();
    Reading<List<FilePart>> layout =
        switch (FileKind.byMagic(file)) {
          case PARQUET -> ParquetFooter.read(file).map(footer -> ParquetLayout.of(file, footer));
          case ORC -> OrcFooter.read(file).map(footer -> OrcLayout.of(footer, length));
          case PUFFIN -> PuffinFile.read(file).map(puffin -> PuffinLayout.of(puffin, length));
          case AVRO -> AvroContainer.read(file).map(avro -> FilePart.cover(length, avro(avro)));
          case TABLE_METADATA -> Reading.of(() -> FilePart.cover(length, JsonLayout.of(file)));
          default -> new Reading.Whole<>(magicAlone(file));
        };
    return layout.decoded().orElseGet(() -> magicAlone(file));
  }

  /** The layout as one table, each part followed by those inside it. */
  public static Description describe(StoredFile file, Progress progress) {
    Section parts =
        Section.of("Layout", flattened("", of(file, progress)).toList())
            .column("Offset", part -> DescriptionCells.exact(part.range().offset()))
            .column("Length", part -> DescriptionCells.exact(part.range().length()))
            .column("Part", part -> DescriptionCells.words(part.name()))
            .column("Holds", part -> DescriptionCells.words(part.detail()))
            .build();
    return new Description.Builder().section(parts).build();
  }

  private static Stream<FilePart> flattened(String prefix, List<FilePart> parts) {
    return parts.stream()
        .flatMap(
            part -> {
              String name = prefix + part.name();
              return Stream.concat(
                  Stream.of(FilePart.of(name, part.detail(), part.role(), part.range())),
                  flattened(name + " / ", part.children()));
            });
  }

  private static List<FilePart> magicAlone(StoredFile file) {
    return FilePart.cover(
        file.length(),
        Magic.atStartOf(file)
            .map(magic -> FilePart.framing("Magic", "", 0, magic.length()))
            .stream()
            .toList());
  }

  private static List<FilePart> avro(AvroContainer avro) {
    long sync = avro.headerLength() - SYNC_BYTES;
    List<FilePart> parts = new ArrayList<>();
    parts.add(
        FilePart.of("Header", "", Role.METADATA, new ByteRange(0, avro.headerLength()))
            .containing(
                List.of(
                    FilePart.framing("Magic", "Obj 1", 0, 4),
                    FilePart.of(
                        "Metadata",
                        String.join(", ", avro.header().keySet()),
                        Role.METADATA,
                        ByteRange.between(4, sync)),
                    FilePart.framing("Sync marker", "ends every block", sync, SYNC_BYTES))));
    for (AvroContainer.Block block : avro.blocks()) {
      var data = new ByteRange(block.dataOffset(), block.dataLength());
      String holds = block.whole() ? Quantities.count(block.records(), "record") : "incomplete";
      parts.add(
          FilePart.of(
                  "Block " + (parts.size() - 1),
                  holds,
                  Role.DATA,
                  ByteRange.between(block.offset(), block.end()))
              .containing(
                  List.of(
                      FilePart.framing(
                          "Count and length", "", block.offset(), data.offset() - block.offset()),
                      FilePart.of("Records", "codec " + avro.codec(), Role.DATA, data),
                      FilePart.framing("Sync marker", "", data.end(), SYNC_BYTES))));
    }
    return parts;
  }
}
