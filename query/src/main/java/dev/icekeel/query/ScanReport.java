package dev.icekeel.query;

import dev.icekeel.query.relation.FileCounts;
import dev.icekeel.table.TableState;
import dev.icekeel.table.scan.Filter;

/**
 * One table that a statement read.
 *
 * @param name as in {@code shop.orders} or {@code shop.orders$files}
 * @param files none for a metadata table
 * @param filter what the files were pruned by
 */
public record ScanReport(String name, TableState state, FileCounts files, Filter filter) {}
