/* Records of three versions coexist, and each is brought up to date one step at a time. */
#include <ctdc.h>
#include <stdint.h>
#include <stdio.h>

enum tier_v1 {
    V1_FREE,
    V1_PAID
};
enum tier_v3 {
    V3_TRIAL,
    V3_FREE,
    V3_PAID
};

struct account_v1 {
    int32_t id;
    char mail[16];
    enum tier_v1 tier;
};

/* Version 2 widens the id and adds a field. */
struct account_v2 {
    int64_t id;
    char mail[16];
    enum tier_v1 tier;
    int32_t credit CTDC_DEFAULT(10);
};

/* Version 3 renames a field, lengthens it, and renumbers the tiers. */
struct account_v3 {
    int64_t id;
    char email[32];
    enum tier_v3 tier;
    int32_t credit;
};

static struct account_v3 from_v2(const struct account_v2 *old)
{
    struct account_v3 account;
    CTDC_CONVERT(&account, old, backward, rename(mail=email));
    return account;
}

static struct account_v3 from_v1(const struct account_v1 *old)
{
    struct account_v2 account;
    CTDC_CONVERT(&account, old, backward, widen);
    return from_v2(&account);
}

int main(void)
{
    const struct account_v1 first = {1, "a@example.org", V1_PAID};
    const struct account_v2 second = {2, "b@example.org", V1_FREE, 3};
    const struct account_v3 all[] = {
        from_v1(&first), from_v2(&second), {3, "c@example.org", V3_TRIAL, 0}};
    static const char *const tiers[] = {"trial", "free", "paid"};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        printf("%d %s %s %d\n", (int)all[i].id, all[i].email, tiers[all[i].tier], all[i].credit);
    return 0;
}
