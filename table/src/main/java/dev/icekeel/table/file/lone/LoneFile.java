package dev.icekeel.table.file.lone;

import dev.icekeel.table.file.orc.OrcFooter;
import dev.icekeel.table.file.puffin.PuffinFile;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.DamagedFileException;
import dev.icekeel.table.io.Limits;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ParquetManifest;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.work.Progress;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/**
 * A file read on its own.
 *
 * @param problems why it is not a valid file of its kind, or could not be read to its end
 */
public record LoneFile(StoredFile file, FileKind kind, Contents contents, List<Damage> problems) {
  /** Decodes as much as it can; a fault in the file is a problem, never an exception. */
  public static LoneFile read(StoredFile stored, Progress progress) {
    return read(stored, new RowContent.Reach(true, List.of()), progress);
  }

  /**
   * Reads a file whose table is at hand. It leaves a delete file's rows unread, and lets partition
   * statistics say "2026-04" where the file stores month 675.
   */
  public static LoneFile readInTable(
      StoredFile stored, List<PartitionSpec> specs, Progress progress) {
    return read(stored, new RowContent.Reach(false, specs), progress);
  }

  private static LoneFile read(StoredFile stored, RowContent.Reach reach, Progress progress) {
    var file = new WatchedFile(stored, progress);
    FileKind kind = FileKind.byMagic(file);
    try {
      return Limits.withinMemory(file.path(), () -> read(file, kind, reach, progress));
    } catch (DamagedFileException e) {
      return unreadable(file, kind, e.damage());
    }
  }

  private static LoneFile read(
      StoredFile file, FileKind kind, RowContent.Reach reach, Progress progress) {
    return switch (kind) {
      case TABLE_METADATA -> JsonFiles.read(file);
      case AVRO -> AvroFiles.read(file, reach);
      case PARQUET -> withEntries(RowContent.parquet(file, reach), reach);
      case ORC -> of(file, FileKind.ORC, OrcFooter.read(file).map(OrcContent::new));
      case PUFFIN -> puffin(file, progress);
      case ENCRYPTED -> unreadable(file, FileKind.ENCRYPTED, Damage.encrypted(file.path()));
      default -> unreadable(file, FileKind.UNKNOWN, unknown(file));
    };
  }

  /** Adds the entries to a Parquet file that is a manifest, unless its table shows them already. */
  private static LoneFile withEntries(LoneFile parquet, RowContent.Reach reach) {
    if (!reach.deletes()
        || !(parquet.contents() instanceof ParquetContent structure)
        || !ParquetManifest.isManifest(structure.footer())) {
      return parquet;
    }
    Reading<Description> entries =
        Manifest.readAlone(parquet.file()).map(ManifestSections::describe);
    return of(
        parquet.file(),
        FileKind.MANIFEST,
        entries.map(listed -> new ParquetManifestContent(listed, structure)));
  }

  static LoneFile of(StoredFile file, FileKind kind, Reading<Contents> reading) {
    return new LoneFile(
        file, kind, reading.decoded().orElse(Contents.NOTHING), reading.damage().stream().toList());
  }

  static LoneFile described(StoredFile file, FileKind kind, Reading<Description> reading) {
    return of(file, kind, reading.map(Contents.Described::new));
  }

  static LoneFile unreadable(StoredFile file, FileKind kind, Damage damage) {
    return of(file, kind, new Reading.Unreadable<>(damage));
  }

  LoneFile with(Stream<Damage> more) {
    return new LoneFile(file, kind, contents, Stream.concat(problems.stream(), more).toList());
  }

  private static LoneFile puffin(StoredFile file, Progress progress) {
    Reading<PuffinContent> reading =
        PuffinFile.read(file).map(puffin -> PuffinContent.read(file, puffin, progress));
    return of(file, FileKind.PUFFIN, reading.map(content -> content))
        .with(
            reading.decoded().stream()
                .flatMap(content -> content.blobs().stream())
                .flatMap(blob -> blob.damage().stream()));
  }

  private static Damage unknown(StoredFile file) {
    if (file.length() == 0) {
      return Damage.corrupt(file.path(), "is empty");
    }
    byte[] start = file.read(0, (int) Math.min(8, file.length()));
    return Damage.unsupported(
        file.path(),
        "is not Iceberg metadata, nor an Avro, Parquet, ORC or Puffin file: it starts with "
            + HexFormat.ofDelimiter(" ").formatHex(start));
  }
}
