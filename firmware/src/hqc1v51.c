#include <codekem/hqc1v51.h>

#define SET(name) codekem_hqc1v51_##name
#define LENGTH(name) CODEKEM_HQC1V51_##name##_BYTES

#define RING_BITS 17669
#define HQC_KEY_WEIGHT 67
#define HQC_NOISE_WEIGHT 76
#define HQC_MESSAGE_BYTES 16
#define HQC_SYMBOLS 46
#define HQC_COPIES 3

#include "hqc/api.h"
