package dev.icekeel.viewers.grid;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;

/** Nodes for a moving range of positions. One that stays in range keeps its node. */
final class Recycler<N extends Node> {
  private final List<N> nodes = new ArrayList<>();
  private final List<Node> children;
  private final Supplier<N> factory;

  interface Filler<N> {
    void fill(N node, long position);
  }

  Recycler(List<Node> children, Supplier<N> factory) {
    this.children = children;
    this.factory = factory;
  }

  void show(long first, long end, Filler<N> filler) {
    while (nodes.size() < end - first) {
      N node = factory.get();
      node.setManaged(false);
      nodes.add(node);
      children.addFirst(node);
      node.applyCss();
    }
    for (long position = first; position < first + nodes.size(); position++) {
      N node = nodes.get((int) (position % nodes.size()));
      node.setVisible(position < end);
      if (position < end) {
        filler.fill(node, position);
      }
    }
  }
}
