/* Keeps the mistake in the image. */
void mistake(void);

void TIM2_IRQHandler(void) {
  mistake();
}
