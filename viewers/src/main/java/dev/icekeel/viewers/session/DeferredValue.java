package dev.icekeel.viewers.session;

import javafx.beans.property.ReadOnlyObjectPropertyBase;
import org.jspecify.annotations.Nullable;

/** A value that changes silently and tells its listeners later, so that several change as one. */
final class DeferredValue<T> extends ReadOnlyObjectPropertyBase<T> {
  private T value;
  private boolean changed;

  DeferredValue(T value) {
    this.value = value;
  }

  @Override
  public T get() {
    return value;
  }

  void stage(T newer) {
    changed |= !newer.equals(value);
    value = newer;
  }

  void announce() {
    if (changed) {
      changed = false;
      fireValueChangedEvent();
    }
  }

  @Override
  public @Nullable Object getBean() {
    return null;
  }

  @Override
  public String getName() {
    return "";
  }
}
