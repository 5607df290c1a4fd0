package dev.icekeel.viewers.explore.node;

import dev.icekeel.diagnose.explore.ShortText;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.io.Damage;
import dev.icekeel.viewers.theme.NodeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The point at which a file stopped making sense, after whatever did decode. */
public record DamageNode(Damage damage, NodeAddress address) implements TreeNode {
  /** The rows that decoded, followed by a row for the damage if there is any. */
  static List<TreeNode> after(List<TreeNode> decoded, Optional<Damage> damage, NodeAddress file) {
    List<TreeNode> rows = new ArrayList<>(decoded);
    damage.ifPresent(cause -> rows.add(new DamageNode(cause, file)));
    return rows;
  }

  /** One word for what is wrong. */
  public static String word(Damage damage) {
    return switch (damage.kind()) {
      case CORRUPT -> "damaged";
      case UNDEFINED -> "invalid";
      default -> ShortText.lower(damage.kind());
    };
  }

  @Override
  public String key() {
    return "damage " + damage.file();
  }

  @Override
  public boolean ownsAddress() {
    return false;
  }

  @Override
  public RowAppearance appearance() {
    return RowAppearance.of(NodeKind.ERROR)
        .name("The file " + damage.detail())
        .hint(damage.message());
  }
}
