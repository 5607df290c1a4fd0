package dev.icekeel.repair.change;

import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Positions to delete from one data file, in a new delete file or deletion vector. */
public record NewDeletes(DraftFile data, Roaring64NavigableMap positions) {}
