package dev.icekeel.sample.lake;

import static dev.icekeel.sample.Row.row;

import dev.icekeel.sample.Row;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Makes up orders in time order, to fit whatever columns the table has by then. */
final class OrderRows {
  private record Town(String name, String postcode, String country) {}

  private static final List<Town> TOWNS =
      List.of(
          new Town("Aachen", "52062", "DE"),
          new Town("Antwerpen", "2000", "BE"),
          new Town("Bern", "3011", "CH"),
          new Town("Dublin", "D02", "IE"),
          new Town("Gdańsk", "80-001", "PL"),
          new Town("Graz", "8010", "AT"),
          new Town("Lyon", "69001", "FR"),
          new Town("Malmö", "211 11", "SE"),
          new Town("Porto", "4000", "PT"),
          new Town("Torino", "10121", "IT"),
          new Town("Utrecht", "3511", "NL"),
          new Town("Zürich", "8001", "CH"));
  private static final List<String> NOTES =
      List.of(
          "Call before delivery, the bell is broken",
          "Leave it with the bakery next door",
          "Please use as little packaging as you can",
          "Second floor, no lift",
          "Wrap it as a gift and leave out the invoice");
  private static final List<String> STATES =
      List.of("new", "paid", "paid", "sent", "sent", "sent", "sent", "sent", "sent", "cancelled");

  private final Random random = new Random(2026);
  private long nextId;
  private Instant placed;

  OrderRows(String start, long firstId) {
    nextId = firstId;
    placed = Instant.parse(start);
  }

  /** The orders since the last call, about so many minutes apart. */
  List<Row> until(String end, int minutesApart, Schema schema) {
    Instant limit = Instant.parse(end).minusSeconds(600);
    List<Row> rows = new ArrayList<>();
    while (placed.isBefore(limit)) {
      rows.add(next(schema, total()));
      placed = placed.plusSeconds(1 + random.nextInt(minutesApart * 120));
    }
    return rows;
  }

  /** A refund of the most expensive product. */
  Row refund(Schema schema) {
    Row refund = next(schema, -900.0);
    placed = placed.plusSeconds(1);
    return refund;
  }

  private @Nullable Double total() {
    int kind = random.nextInt(200);
    double amount =
        Math.min(1400, Math.round(StrictMath.exp(4 + random.nextGaussian() * 0.9) * 10) / 10.0);
    if (kind == 0) {
      return null;
    }
    return kind < 5 ? -Math.min(amount, 400) : amount;
  }

  private Row next(Schema schema, @Nullable Double total) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Types.NestedField column : schema.columns()) {
      values.add(
          switch (column.name()) {
            case "id" -> nextId++;
            case "placed" -> placed.atOffset(ZoneOffset.UTC);
            case "customer_id" -> 1 + random.nextInt(Customers.FIRST_LOAD);
            case "status", "state" -> total != null && total < 0 ? "refunded" : pick(STATES);
            case "total" -> total;
            case "ship" -> random.nextInt(32) == 0 ? null : address(column.type().asStructType());
            case "note" -> random.nextInt(100) < 61 ? null : pick(NOTES);
            case "coupon" -> random.nextInt(8) == 0 ? "WINTER10" : null;
            case "channel" -> pick(List.of("web", "web", "app", "store"));
            default -> throw new IllegalArgumentException("No values for " + column);
          });
    }
    return Row.of(values);
  }

  private Row address(Types.StructType type) {
    Town town = pick(TOWNS);
    return type.field("country") == null
        ? row(town.name(), town.postcode())
        : row(town.name(), town.postcode(), town.country());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
