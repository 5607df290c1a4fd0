package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.metadata.PartitionField;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.metadata.SortOrder;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.viewers.explore.glossary.Term;
import dev.icekeel.viewers.explore.node.LayoutNode;
import dev.icekeel.viewers.widget.DenseTable;
import dev.icekeel.viewers.widget.LazyTabs;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Priority;

/** The table's schemas, partition specs and sort orders. */
final class LayoutInspector extends Inspector {
  private record SpecRow(PartitionSpec spec, Optional<PartitionField> field) {}

  private record OrderRow(SortOrder order, Optional<SortOrder.Field> field) {}

  LayoutInspector(InspectorContext in, LayoutNode node) {
    super(
        in,
        node.look().kind(),
        node instanceof LayoutNode.All
            ? "Schemas, specs and sort orders"
            : node.look().parts().getFirst().text());
    TableMetadata metadata = in.metadata();
    switch (node) {
      case LayoutNode.All _ -> {
        fact("Schema in use", Term.SCHEMA, Integer.toString(in.state().schema().schemaId()));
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
                .tab("Schemas", () -> new SchemaTab(in, in.state().schema()))
                .tab("Partition specs", () -> specs(in, metadata.specs()))
                .tab("Sort orders", () -> orders(in, metadata.sortOrders())));
      }
      case LayoutNode.OfSchema one -> getChildren().add(grown(new SchemaTab(in, one.schema())));
      case LayoutNode.OfSpec one -> getChildren().add(specs(in, List.of(one.spec())));
      case LayoutNode.OfOrder one -> getChildren().add(orders(in, List.of(one.order())));
    }
  }

  static Node specsAndOrders(InspectorContext in) {
    var both =
        new SplitPane(specs(in, in.metadata().specs()), orders(in, in.metadata().sortOrders()));
    both.setOrientation(Orientation.VERTICAL);
    return both;
  }

  private static Node grown(Node node) {
    setVgrow(node, Priority.ALWAYS);
    return node;
  }

  private static Node specs(InspectorContext in, List<PartitionSpec> specs) {
    Schemas schemas = in.metadata().schemas();
    List<SpecRow> rows =
        specs.reversed().stream()
            .flatMap(spec -> eachOrNone(spec.fields()).map(field -> new SpecRow(spec, field)))
            .toList();
    return Tables.explained(
        new DenseTable<>("Partition specs", rows)
            .text(
                "Partition spec", 110, row -> title(row.spec().id(), in.metadata().defaultSpecId()))
            .text(
                "Field", 140, row -> row.field().map(PartitionField::name).orElse("unpartitioned"))
            .text(
                "Field id",
                70,
                row -> row.field().map(field -> Integer.toString(field.id())).orElse(""))
            .mono(
                "Transform",
                180,
                row ->
                    row.field()
                        .map(
                            field ->
                                field
                                    .transform()
                                    .call(ShortText.columns(field.sourceIds(), schemas)))
                        .orElse(""))
            .text(
                "Source id",
                80,
                row -> row.field().map(field -> ids(field.sourceIds())).orElse("")),
        Term.PARTITION_SPEC,
        Term.PARTITION_FIELD,
        Term.PARTITION_FIELD,
        Term.TRANSFORM,
        Term.FIELD_ID);
  }

  private static Node orders(InspectorContext in, List<SortOrder> orders) {
    Schemas schemas = in.metadata().schemas();
    List<OrderRow> rows =
        orders.reversed().stream()
            .flatMap(order -> eachOrNone(order.fields()).map(field -> new OrderRow(order, field)))
            .toList();
    return Tables.explained(
        new DenseTable<>("Sort orders", rows)
            .text(
                "Sort order",
                110,
                row -> title(row.order().id(), in.metadata().defaultSortOrderId()))
            .mono(
                "Key",
                210,
                row ->
                    row.field()
                        .map(
                            field ->
                                field
                                    .transform()
                                    .call(ShortText.columns(field.sourceIds(), schemas)))
                        .orElse("unsorted"))
            .text(
                "Direction",
                180,
                row ->
                    row.field()
                        .map(field -> field.direction() + ", " + field.nullOrder())
                        .orElse(""))
            .text(
                "Source id",
                80,
                row -> row.field().map(field -> ids(field.sourceIds())).orElse("")),
        Term.SORT_ORDER,
        Term.TRANSFORM,
        Term.SORT_ORDER,
        Term.FIELD_ID);
  }

  private static <F> Stream<Optional<F>> eachOrNone(List<F> fields) {
    return fields.isEmpty() ? Stream.of(Optional.empty()) : fields.stream().map(Optional::of);
  }

  private static String title(int id, OptionalInt usual) {
    return id + (usual.equals(OptionalInt.of(id)) ? " (default)" : "");
  }

  private static String ids(List<Integer> ids) {
    return ids.stream().map(Object::toString).collect(Collectors.joining(", "));
  }
}
