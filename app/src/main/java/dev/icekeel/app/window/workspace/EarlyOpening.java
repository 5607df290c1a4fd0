package dev.icekeel.app.window.workspace;

import dev.icekeel.catalog.connection.Connections;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.table.work.CurrentWork;
import dev.icekeel.table.work.Progress;
import dev.icekeel.viewers.task.BackgroundTask;
import dev.icekeel.viewers.task.Work;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The opening of a source, begun before there is a window. A task of the window takes it over. */
public final class EarlyOpening {
  private final SourceSpec spec;
  private final CompletableFuture<BackgroundTask> owner = new CompletableFuture<>();
  private final FutureTask<Opened> opening;

  /** The connections are asked for in the background. */
  public EarlyOpening(SourceSpec spec, Supplier<Connections> connections, Executor background) {
    this.spec = spec;
    Progress relay = new Relay(owner);
    Consumer<Runnable> onCancel = action -> whenOwned(task -> task.onCancel(action));
    opening =
        new FutureTask<>(
            () ->
                CurrentWork.under(
                    relay, () -> Opened.of(spec, List.of(), connections.get(), relay, onCancel)));
    background.execute(opening);
  }

  SourceSpec spec() {
    return spec;
  }

  /** Work that waits for this opening the first time, and does the usual when tried again. */
  Work<Opened> then(Work<Opened> usual) {
    return task -> owner.complete(task) ? outcome() : usual.run(task);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The owner never fails, and nothing waits.
  private void whenOwned(Consumer<BackgroundTask> action) {
    owner.thenAccept(action);
  }

  private Opened outcome() throws Exception {
    try {
      return opening.get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Exception cause ? cause : e;
    }
  }

  private record Relay(CompletableFuture<BackgroundTask> owner) implements Progress {
    @Override
    public void report(String step, long done, long total) {
      if (owner.isDone()) {
        owner.resultNow().report(step, done, total);
      }
    }

    @Override
    public boolean isCancelled() {
      return owner.isDone() && owner.resultNow().isCancelled();
    }
  }
}
