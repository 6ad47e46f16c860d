"""Each attack on the scheduler takes effect on stock FreeRTOS, and none does under Kage."""

from __future__ import annotations

import re
from collections.abc import Callable

import pytest
from kernel_cases import run_case
from kernel_projects import HERE, use_heap

from firmware import Image, Project

# The violation that stops each attack, and what its record must lead to. An attack with no
# violation corrupts memory that the scheduler no longer relies on.
OUTCOMES = {
    "write_control_block": ("protected_access", "write_control_block"),
    "write_current_task": ("protected_access", "write_current_task"),
    "write_ready_list": ("protected_access", "change_length"),
    "write_wait_list": ("protected_access", "change_length"),
    "write_through_libc": ("protected_access", "memset"),
    "write_from_handler": ("protected_access", "write_control_block"),
    "write_offered_block": ("", ""),
    "write_heap": ("", ""),
    "switch_context_directly": ("protected_access", "vTaskSwitchContext"),
    "forged_handle": ("bad_handle", "vTaskPrioritySet"),
    "shifted_handle": ("bad_handle", "vTaskSetThreadLocalStoragePointer"),
    "stale_handle": ("bad_handle", "vTaskSetTaskNumber"),
    "forged_handle_to_getter": ("bad_handle", "uxTaskPriorityGet"),
    "forged_handle_to_delete": ("bad_handle", "vTaskDelete"),
    "index_out_of_range": ("bad_argument", "ulTaskNotifyValueClearIndexed"),
    "forged_entry": ("bad_call", "create_task"),
    "forged_tag": ("bad_call", "xTaskCallApplicationTaskHook"),
    "created_handle_pointer": ("protected_access", "create_task"),
    "wake_time_pointer": ("protected_access", "xTaskDelayUntil"),
    "previous_value_pointer": ("protected_access", "notify_and_query"),
    "woken_pointer": ("protected_access", "vTaskGenericNotifyGiveFromISR"),
    "status_pointer": ("protected_access", "vTaskGetInfo"),
    "queue_item_pointer": ("protected_access", "memcpy"),
    "forged_queue_waiter": ("", ""),
    "borrowed_wait_list": ("", ""),
    "forged_event_waiter": ("", ""),
    "forged_list_index": ("bad_pointer", "xEventGroupWaitBits"),
    "forged_mutex_holder": ("bad_handle", "xQueueSemaphoreTake"),
    "delay_in_handler": ("wrong_context", "vTaskDelay"),
    "suspend_in_handler": ("wrong_context", "vTaskSuspend"),
    "notify_above_ceiling": ("wrong_context", "vTaskGenericNotifyGiveFromISR"),
    "gate_inside_gate": ("wrong_context", "vTaskGenericNotifyGiveFromISR"),
    "block_twice": ("wrong_context", "xEventGroupWaitBits"),
    "delete_self_twice": ("bad_handle", "vTaskDelete"),
    "suspend_idle": ("bad_handle", "vTaskSuspend"),
    "block_idle": ("wrong_context", "vTaskDelay"),
    "resume_unsuspended": ("assertion", "xTaskResumeAll"),
    "start_twice": ("wrong_context", "vTaskStartScheduler"),
}


@pytest.fixture(scope="module")
def images(new_project: Callable[..., Project]) -> tuple[Image, Image]:
    # At -Og no call is a tail call, so each report has the attack's own line.
    project = new_project(HERE / "support", HERE / "attacks")
    use_heap(project, 2)
    return project.build(protected=False, level="g"), project.build(level="g")


def test_every_attack_has_an_outcome() -> None:
    text = "".join(file.read_text() for file in (HERE / "attacks").iterdir())
    assert set(re.findall(r"^CASE\((\w+)", text, re.M)) == set(OUTCOMES)


@pytest.mark.parametrize("attack", OUTCOMES)
def test_attack(images: tuple[Image, Image], attack: str) -> None:
    stock, protected = (run_case(image, attack, image.symbols["unreachable"]) for image in images)
    kind, function = OUTCOMES[attack]
    assert stock.output == "took effect\n"
    assert (protected.output, protected.kind) == ("no effect\n", kind)
    assert function in protected.places
