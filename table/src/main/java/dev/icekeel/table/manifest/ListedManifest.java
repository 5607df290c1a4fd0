package dev.icekeel.table.manifest;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A manifest list's entry, and the outcome of reading that manifest. */
public record ListedManifest(ManifestFile listed, Reading<Manifest> reading) {
  /** Every entry that decoded. */
  public List<ManifestEntry> entries() {
    return reading.decoded().map(Manifest::entries).orElse(List.of());
  }

  public Stream<ManifestEntry> liveEntries() {
    return reading.decoded().stream().flatMap(Manifest::liveEntries);
  }

  /** Why files may be missing from {@link #liveEntries}; nothing if none is. */
  public List<Damage> damage() {
    Optional<Damage> ofEntry = reading.decoded().flatMap(Manifest::undefinedEntry);
    return Stream.concat(reading.damage().stream(), ofEntry.stream()).distinct().toList();
  }
}
