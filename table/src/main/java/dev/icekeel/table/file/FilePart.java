package dev.icekeel.table.file;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A named stretch of a file, with the stretches inside it.
 *
 * @param detail a few words on what it holds, or nothing
 */
public record FilePart(
    String name, String detail, Role role, ByteRange range, List<FilePart> children) {

  public enum Role {
    /** Magic bytes, lengths, checksums and sync markers. */
    FRAMING,
    METADATA,
    DATA,
    INDEX,
    /** Bytes that no structure claims. */
    UNACCOUNTED
  }

  public static FilePart of(String name, String detail, Role role, ByteRange range) {
    return new FilePart(name, detail, role, range, List.of());
  }

  public static FilePart framing(String name, String detail, long offset, long length) {
    return of(name, detail, Role.FRAMING, new ByteRange(offset, length));
  }

  /** The parts that lie inside a file of this length, in order, with each gap named too. */
  public static List<FilePart> cover(long fileLength, List<FilePart> parts) {
    List<FilePart> all = new ArrayList<>();
    long reached = 0;
    for (FilePart part : inside(new ByteRange(0, fileLength), parts)) {
      if (part.range.offset() > reached) {
        all.add(gap(reached, part.range.offset()));
      }
      all.add(part);
      reached = Math.max(reached, part.range.end());
    }
    if (reached < fileLength) {
      all.add(gap(reached, fileLength));
    }
    return List.copyOf(all);
  }

  /** This part with those of the parts that lie inside it. */
  public FilePart containing(List<FilePart> parts) {
    return new FilePart(name, detail, role, range, inside(range, parts));
  }

  /** The parts around an offset, from the outermost inwards. */
  public static List<FilePart> pathTo(List<FilePart> parts, long offset) {
    return parts.stream()
        .filter(part -> part.range.contains(offset))
        .findFirst()
        .map(
            part -> Stream.concat(Stream.of(part), pathTo(part.children, offset).stream()).toList())
        .orElse(List.of());
  }

  private static List<FilePart> inside(ByteRange bounds, List<FilePart> parts) {
    return parts.stream()
        .filter(part -> part.range.length() > 0)
        .filter(part -> part.range.liesWithin(bounds.offset(), bounds.end()))
        .sorted(Comparator.comparingLong(part -> part.range.offset()))
        .toList();
  }

  private static FilePart gap(long start, long end) {
    return of("Not accounted for", "", Role.UNACCOUNTED, ByteRange.between(start, end));
  }
}
