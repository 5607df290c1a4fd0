package dev.icekeel.table.io;

import dev.icekeel.table.work.Refusal;

/** Carries {@link Damage} out of code that cannot go on without the file. */
public final class DamagedFileException extends Refusal {
  private final Damage damage;

  DamagedFileException(Damage damage) {
    super(damage.message());
    this.damage = damage;
  }

  public Damage damage() {
    return damage;
  }
}
