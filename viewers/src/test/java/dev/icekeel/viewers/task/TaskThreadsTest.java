package dev.icekeel.viewers.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class TaskThreadsTest {

  @Test
  @EnabledOnOs(OS.LINUX)
  void aTaskGivesWayToTheThreadThatStartedIt() throws Exception {
    int before = niceness();
    try (ExecutorService threads = TaskThreads.start()) {
      assertThat(threads.submit(TaskThreadsTest::niceness).get()).isGreaterThanOrEqualTo(8);
    }
    assertThat(niceness()).isEqualTo(before);
  }

  /** The nineteenth field in proc_pid_stat(5); the second is a name in brackets. */
  private static int niceness() throws IOException {
    String stat = Files.readString(Path.of("/proc/thread-self/stat"));
    return Integer.parseInt(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[16]);
  }
}
