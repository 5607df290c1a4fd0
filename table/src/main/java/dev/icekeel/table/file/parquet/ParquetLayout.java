package dev.icekeel.table.file.parquet;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.file.FilePart;
import dev.icekeel.table.file.FilePart.Role;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Quantities;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Where a Parquet file's bytes go. */
public final class ParquetLayout {
  /** Pages are found by reading the data itself, which is only quick for a small file. */
  private static final int MOST_BYTES_FOR_PAGES = 16 << 20;

  private static final int MOST_CHUNKS_FOR_PAGES = 5000;

  private ParquetLayout() {}

  public static List<FilePart> of(StoredFile file, ParquetFooter footer) {
    long chunks = (long) footer.rowGroups().size() * footer.columns().size();
    boolean withPages = file.length() <= MOST_BYTES_FOR_PAGES && chunks <= MOST_CHUNKS_FOR_PAGES;
    byte[] data = withPages ? file.readAll(MOST_BYTES_FOR_PAGES) : new byte[0];
    List<FilePart> parts = new ArrayList<>();
    parts.add(FilePart.framing("Magic", "PAR1", 0, 4));
    Map<ColumnChunk.IndexKind, List<FilePart>> indexes = new EnumMap<>(ColumnChunk.IndexKind.class);
    for (int number = 0; number < footer.rowGroups().size(); number++) {
      RowGroup group = footer.rowGroups().get(number);
      String name = "Row group " + number;
      parts.add(
          FilePart.of(name, Quantities.count(group.rows(), "row"), Role.DATA, group.range())
              .containing(
                  group.chunks().stream()
                      .map(chunk -> chunk(chunk).containing(ParquetPages.of(data, chunk.range())))
                      .toList()));
      for (ColumnChunk chunk : group.chunks()) {
        for (ColumnChunk.Index index : chunk.indexes()) {
          indexes
              .computeIfAbsent(index.kind(), _ -> new ArrayList<>())
              .add(FilePart.of(chunk.column().dottedPath(), name, Role.INDEX, index.range()));
        }
      }
    }
    indexes.forEach((kind, ofKind) -> parts.addAll(runs(kind, ofKind)));
    long end = footer.range().end();
    parts.add(FilePart.of("Footer", "schema and statistics", Role.METADATA, footer.range()));
    parts.add(FilePart.framing("Footer length", Long.toString(footer.range().length()), end, 4));
    parts.add(FilePart.framing("Magic", "PAR1", end + 4, 4));
    return FilePart.cover(end + 8, parts);
  }

  private static FilePart chunk(ColumnChunk chunk) {
    return FilePart.of(
        chunk.column().dottedPath(),
        Quantities.count(chunk.values(), "value") + ", " + chunk.codec(),
        Role.DATA,
        chunk.range());
  }

  /** Indexes usually lie together before the footer, but a writer may put some between groups. */
  private static List<FilePart> runs(ColumnChunk.IndexKind kind, List<FilePart> parts) {
    String name =
        switch (kind) {
          case COLUMN_INDEX -> "Column indexes";
          case OFFSET_INDEX -> "Offset indexes";
          case BLOOM_FILTER -> "Bloom filters";
        };
    parts.sort(Comparator.comparingLong(part -> part.range().offset()));
    List<FilePart> runs = new ArrayList<>();
    int first = 0;
    for (int next = 1; next <= parts.size(); next++) {
      long end = parts.get(next - 1).range().end();
      if (next == parts.size() || parts.get(next).range().offset() != end) {
        var range = ByteRange.between(parts.get(first).range().offset(), end);
        runs.add(FilePart.of(name, "", Role.INDEX, range).containing(parts.subList(first, next)));
        first = next;
      }
    }
    return runs;
  }
}
