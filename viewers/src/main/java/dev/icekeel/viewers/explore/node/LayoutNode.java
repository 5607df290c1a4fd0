package dev.icekeel.viewers.explore.node;

import dev.icekeel.diagnose.explore.FilterCount;
import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.TableState;
import dev.icekeel.table.metadata.PartitionSpec;
import dev.icekeel.table.metadata.SortOrder;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.theme.NodeKind;
import dev.icekeel.viewers.theme.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.apache.iceberg.Schema;

/** The table's schemas, partition specs and sort orders, together and one by one. */
public sealed interface LayoutNode extends TreeNode {
  @Override
  default NodeAddress address() {
    return new NodeAddress.Layouts();
  }

  @Override
  default boolean ownsAddress() {
    return this instanceof All;
  }

  record All(TableState state) implements LayoutNode {
    @Override
    public String key() {
      return "layouts";
    }

    @Override
    public boolean isLeaf() {
      return false;
    }

    @Override
    public RowAppearance appearance() {
      return RowAppearance.of(NodeKind.SCHEMA).name("Schemas, specs, sort orders");
    }

    @Override
    public List<TreeNode> children(FilterCount filtered) {
      TableMetadata metadata = state.table().metadata();
      List<TreeNode> children = new ArrayList<>();
      metadata
          .schemas()
          .all()
          .reversed()
          .forEach(schema -> children.add(new OfSchema(state, schema)));
      metadata.specs().reversed().forEach(spec -> children.add(new OfSpec(metadata, spec)));
      metadata.sortOrders().reversed().forEach(order -> children.add(new OfOrder(metadata, order)));
      return children;
    }
  }

  record OfSchema(TableState state, Schema schema) implements LayoutNode {
    @Override
    public String key() {
      return "schema " + schema.schemaId();
    }

    @Override
    public RowAppearance appearance() {
      return RowAppearance.of(NodeKind.SCHEMA)
          .name("Schema " + schema.schemaId())
          .note(Quantities.count(schema.columns().size(), "column"))
          .chip(schema.schemaId() == state.schema().schemaId() ? "in use" : "", Tone.ACCENT);
    }
  }

  record OfSpec(TableMetadata metadata, PartitionSpec spec) implements LayoutNode {
    @Override
    public String key() {
      return "spec " + spec.id();
    }

    @Override
    public RowAppearance appearance() {
      return RowAppearance.of(NodeKind.PARTITION_SPEC)
          .name("Spec " + spec.id())
          .note(ShortText.spec(spec, metadata.schemas()))
          .chip(
              metadata.defaultSpecId().equals(OptionalInt.of(spec.id())) ? "default" : "",
              Tone.ACCENT);
    }
  }

  record OfOrder(TableMetadata metadata, SortOrder order) implements LayoutNode {
    @Override
    public String key() {
      return "order " + order.id();
    }

    @Override
    public RowAppearance appearance() {
      return RowAppearance.of(NodeKind.SORT_ORDER)
          .name("Sort order " + order.id())
          .note(ShortText.order(order, metadata.schemas()))
          .chip(
              metadata.defaultSortOrderId().equals(OptionalInt.of(order.id())) ? "default" : "",
              Tone.ACCENT);
    }
  }
}
