package dev.icekeel.diagnose.index;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.manifest.ManifestFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** A manifest, with all that the manifest lists say of it. */
public final class KnownManifest implements CheckedFile {
  private final List<Listing> listings = new ArrayList<>(1);
  private final List<Listing> repeats = new ArrayList<>(0);
  private final RoaringBitmap snapshots = new RoaringBitmap();
  private final RoaringBitmap repeatedIn = new RoaringBitmap();
  private @Nullable ManifestTotals totals;

  /**
   * An entry for the manifest in a manifest list, and the snapshots whose lists have that entry.
   */
  public record Listing(ManifestFile claims, RoaringBitmap snapshots) {}

  KnownManifest() {}

  void listedIn(int snapshot, ManifestFile claims) {
    if (!snapshots.checkedAdd(snapshot)) {
      repeatedIn.add(snapshot);
    }
    for (Listing listing : listings.reversed()) {
      if (listing.claims().equals(claims)) {
        if (!listing.snapshots().checkedAdd(snapshot)) {
          repeatIn(snapshot, claims);
        }
        return;
      }
    }
    listings.add(new Listing(claims, RoaringBitmap.bitmapOf(snapshot)));
  }

  private void repeatIn(int snapshot, ManifestFile claims) {
    for (Listing repeat : repeats) {
      if (repeat.claims().equals(claims) && repeat.snapshots().checkedAdd(snapshot)) {
        return;
      }
    }
    repeats.add(new Listing(claims, RoaringBitmap.bitmapOf(snapshot)));
  }

  /** The listings, and one more for each time that a list repeats one: a scan reads them all. */
  Stream<Listing> listingsWithRepeats() {
    return Stream.concat(listings.stream(), repeats.stream());
  }

  void counted(ManifestTotals counts) {
    totals = counts;
  }

  /** Usually one: later lists copy the entry of the first. */
  public List<Listing> listings() {
    return Collections.unmodifiableList(listings);
  }

  /** What the selected snapshot's list says of it, or else the list that was read last. */
  public ManifestFile claims(SnapshotOrder order) {
    return listings.stream()
        .filter(listing -> order.hasSelected(listing.snapshots()))
        .findFirst()
        .orElse(listings.getLast())
        .claims();
  }

  /** The snapshots that list it more than once. */
  public RoaringBitmap repeatedIn() {
    return repeatedIn;
  }

  /** Empty unless the whole manifest was read. */
  Optional<ManifestTotals> totals() {
    return Optional.ofNullable(totals);
  }

  @Override
  public String kind() {
    return "manifest";
  }

  @Override
  public String path() {
    return listings.getFirst().claims().path();
  }

  @Override
  public RoaringBitmap snapshots() {
    return snapshots;
  }

  @Override
  public NodeAddress address(SnapshotOrder order) {
    return new NodeAddress.OfManifest(order.representing(snapshots).id(), path());
  }

  @Override
  public OptionalLong rows() {
    return totals == null
        ? listings.getLast().claims().rows().live()
        : OptionalLong.of(totals.liveRows());
  }
}
