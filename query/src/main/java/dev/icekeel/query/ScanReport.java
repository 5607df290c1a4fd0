package dev.icekeel.query;

import dev.icekeel.query.relation.FileCounts;
import dev.icekeel.table.TableState;

/**
 * One table that a statement read.
 *
 * @param name as in {@code shop.orders} or {@code shop.orders$files}
 * @param files none for a metadata table
 */
public record ScanReport(String name, TableState state, FileCounts files) {}
