package dev.icekeel.diagnose.index;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.manifest.ManifestFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** A manifest, with all that the manifest lists say of it. */
public final class KnownManifest implements CheckedFile {
  private final List<Listing> listings = new ArrayList<>(1);
  private final RoaringBitmap snapshots = new RoaringBitmap();
  private final RoaringBitmap repeatedIn = new RoaringBitmap();
  private @Nullable ManifestTotals totals;

  /** One account of the manifest, and the snapshots whose lists give it. */
  public record Listing(ManifestFile claims, RoaringBitmap snapshots) {}

  KnownManifest() {}

  void listedIn(int snapshot, ManifestFile claims) {
    if (!snapshots.checkedAdd(snapshot)) {
      repeatedIn.add(snapshot);
    }
    for (Listing listing : listings.reversed()) {
      if (listing.claims().equals(claims)) {
        listing.snapshots().add(snapshot);
        return;
      }
    }
    listings.add(new Listing(claims, RoaringBitmap.bitmapOf(snapshot)));
  }

  void counted(ManifestTotals counts) {
    totals = counts;
  }

  /** Usually one: later lists copy the entry of the first. */
  public List<Listing> listings() {
    return Collections.unmodifiableList(listings);
  }

  /** The selected snapshot's account, or else the newest. */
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
  public Optional<ManifestTotals> tally() {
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
