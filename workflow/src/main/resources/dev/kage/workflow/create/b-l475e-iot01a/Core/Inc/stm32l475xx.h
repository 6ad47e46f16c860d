/* Used only when Drivers/ lacks ST's header of this name. The L476 is an L475 with an LCD driver.
 */
#include "stm32l476xx.h"
