package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.metadata.PartitionField;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.metadata.SortOrder;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.viewers.explore.glossary.Term;
import dev.icekeel.viewers.explore.node.LayoutNode;
import dev.icekeel.viewers.widget.DenseTable;
import dev.icekeel.viewers.widget.LazyTabs;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Priority;

/** The table's schemas, partition specs and sort orders. */
final class LayoutInspector extends Inspector {
  private record SpecRow(String spec, String name, String id, String transform, String sourceIds) {}

  private record OrderRow(String order, String key, String direction, String sourceIds) {}

  LayoutInspector(InspectorContext context, LayoutNode node) {
    super(
        context,
        node.appearance().kind(),
        node instanceof LayoutNode.All
            ? "Schemas, specs and sort orders"
            : node.appearance().parts().getFirst().text());
    TableMetadata metadata = context.metadata();
    switch (node) {
      case LayoutNode.All _ -> {
        fact("Schema in use", Term.SCHEMA, Integer.toString(context.state().schema().schemaId()));
        fact(
            "Now partitioned by",
            Term.PARTITION_SPEC,
            metadata
                .defaultSpec()
                .map(spec -> ShortText.spec(spec, metadata.schemas()))
                .orElse(ShortText.UNKNOWN));
        fact(
            "Now sorted by",
            Term.SORT_ORDER,
            metadata
                .sortOrder(metadata.defaultSortOrderId().orElse(0))
                .map(order -> ShortText.order(order, metadata.schemas()))
                .orElse("unsorted"));
        show(
            new LazyTabs()
                .tab("Schemas", () -> new SchemaTab(context, context.state().schema()))
                .tab("Partition specs", () -> specs(context, metadata.specs()))
                .tab("Sort orders", () -> orders(context, metadata.sortOrders())));
      }
      case LayoutNode.OfSchema one ->
          getChildren().add(stretched(new SchemaTab(context, one.schema())));
      case LayoutNode.OfSpec one -> getChildren().add(specs(context, List.of(one.spec())));
      case LayoutNode.OfOrder one -> getChildren().add(orders(context, List.of(one.order())));
    }
  }

  static Node specsAndOrders(InspectorContext context) {
    var both =
        new SplitPane(
            specs(context, context.metadata().specs()),
            orders(context, context.metadata().sortOrders()));
    both.setOrientation(Orientation.VERTICAL);
    return both;
  }

  private static Node stretched(Node node) {
    setVgrow(node, Priority.ALWAYS);
    return node;
  }

  private static Node specs(InspectorContext context, List<PartitionSpec> specs) {
    List<SpecRow> rows = new ArrayList<>();
    for (PartitionSpec spec : specs.reversed()) {
      String title = title(spec.id(), context.metadata().defaultSpecId());
      if (spec.fields().isEmpty()) {
        rows.add(new SpecRow(title, "unpartitioned", "", "", ""));
      }
      for (PartitionField field : spec.fields()) {
        String transform = ShortText.call(field.transform(), field.sourceIds(), context.schemas());
        String sources = ShortText.commaSeparated(field.sourceIds());
        rows.add(
            new SpecRow(title, field.name(), Integer.toString(field.id()), transform, sources));
      }
    }
    DenseTable<SpecRow> table =
        new DenseTable<>("Partition specs", rows)
            .text("Partition spec", 110, SpecRow::spec)
            .text("Field", 140, SpecRow::name)
            .text("Field id", 70, SpecRow::id)
            .mono("Transform", 180, SpecRow::transform)
            .text("Source id", 80, SpecRow::sourceIds);
    return Tables.explained(
        table,
        Term.PARTITION_SPEC,
        Term.PARTITION_FIELD,
        Term.PARTITION_FIELD,
        Term.TRANSFORM,
        Term.FIELD_ID);
  }

  private static Node orders(InspectorContext context, List<SortOrder> orders) {
    List<OrderRow> rows = new ArrayList<>();
    for (SortOrder order : orders.reversed()) {
      String title = title(order.id(), context.metadata().defaultSortOrderId());
      if (order.fields().isEmpty()) {
        rows.add(new OrderRow(title, "unsorted", "", ""));
      }
      for (SortOrder.Field field : order.fields()) {
        String key = ShortText.call(field.transform(), field.sourceIds(), context.schemas());
        String direction = field.direction() + ", " + field.nullOrder();
        rows.add(new OrderRow(title, key, direction, ShortText.commaSeparated(field.sourceIds())));
      }
    }
    DenseTable<OrderRow> table =
        new DenseTable<>("Sort orders", rows)
            .text("Sort order", 110, OrderRow::order)
            .mono("Key", 210, OrderRow::key)
            .text("Direction", 180, OrderRow::direction)
            .text("Source id", 80, OrderRow::sourceIds);
    return Tables.explained(table, Term.SORT_ORDER, Term.TRANSFORM, Term.SORT_ORDER, Term.FIELD_ID);
  }

  private static String title(int id, OptionalInt defaultId) {
    return id + (defaultId.equals(OptionalInt.of(id)) ? " (default)" : "");
  }
}
