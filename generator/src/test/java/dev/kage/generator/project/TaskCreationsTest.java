package dev.kage.generator.project;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.kage.generator.Fixture;
import dev.kage.generator.Generator;
import dev.kage.generator.plan.PlanRequest.Buffer;
import dev.kage.generator.plan.PlanRequest.Rtos;
import dev.kage.generator.plan.PlanRequest.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TaskCreationsTest {
  @TempDir Path scratch;

  @Test
  void stackSizesComeFromMacrosConstantsAndArrays() throws IOException {
    Rtos rtos =
        read(
            """
            #define BASE 100 /* words */
            #define LOOP (LOOP + 1)
            constexpr uint16_t DEPTH = 2 * BASE;
            uint8_t raw[BASE * 8];
            const osThreadAttr_t blink_attributes = { .name = "blink", .stack_size = 300 * 4 };
            const osThreadAttr_t log = { .stack_mem = raw, .stack_size = sizeof(raw) };
            void f(void) {
              xTaskCreate((Entry)a, (const char *)"a", (uint16_t)DEPTH, g(1, 2), 1, 0);
              // xTaskCreate(gone, "gone", 999, 0, 1, 0);
              xTaskCreate(b, "b", LOOP, 0, 1, 0);
            #if BIG
              osThreadDef(c, run, osPriorityLow, 0, 512);
            #else
              osThreadDef(c, run, osPriorityLow, 0, 256);
            #endif
            }
            """);
    assertEquals(new Task("blink", "Blink", 1200, true), rtos.tasks().get(0));
    assertEquals(
        List.of(
            new Task("a", "(Entry)a", 800, true),
            new Task("c", "run", 2048, false),
            new Task("log", "", 800, false)),
        rtos.foundTasks());
  }

  @Test
  void onlyBuffersWithNoOtherUseAreReleased() throws IOException {
    Rtos rtos =
        read(
            """
            StackType_t idle[64], x;
            uint32_t spare[128];
            uint32_t watched[128];
            void f(void) {
              *ppxIdleTaskStackBuffer = &idle[0];
              xTaskCreateStatic(a, "a", sizeof(spare) / 4, 0, 1, spare, &tcb);
              xTaskCreateStatic(b, "b", 128, 0, 1, watched, &tcb);
              report(watched[0]);
            }
            """);
    assertEquals(List.of(new Buffer("spare", 512), new Buffer("idle", 256)), rtos.stackBuffers());
  }

  private Rtos read(String source) throws IOException {
    Fixture project = Fixture.in(scratch);
    project.write("Core/Src/more.c", source);
    return Generator.plan(project.folder()).request().rtos();
  }
}
