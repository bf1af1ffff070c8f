import { expect } from '@playwright/test';
import { alarmEndpoints } from '../../src/contract/alarms.ts';
import { kindName } from '../../src/contract/rule-defaults.ts';
import { ruleKindNames } from '../../src/contract/rule-kinds.ts';
import { ruleEndpoints } from '../../src/contract/rules.ts';
import { cameraLogin, startCamera } from '../support/camera.ts';
import { addCamera } from '../support/server.ts';
import { button, drag, drawer, enter, expectAccessible, goWithin, hideWebGl, shot, test } from './fixtures.ts';

test("a zone is drawn on a portrait camera's picture, saved and copied, and every kind has its form", async ({
  page,
  site,
}) => {
  const camera = await startCamera(['portrait']);
  const pad = page.getByRole('group', { name: '绘制区' });
  const savedRules = async () => (await site.api.call(ruleEndpoints.listRules)).list;
  /** A place on the picture, by its shares of the width and the height. */
  async function at(across, down) {
    const { x, y, width, height } = await pad.boundingBox();
    return { x: x + across * width, y: y + down * height };
  }

  try {
    const deviceId = await addCamera(site.api, { name: '东门', url: camera.url('portrait'), ...cameraLogin });
    const otherId = await addCamera(site.api, { name: '西门' });
    await hideWebGl(page);
    await enter(page, 'demo', `${site.url}/deviceManage/intelligentApplication?deviceId=${deviceId}#panels=0`);
    await button(page, '添加安全着装规则').click();
    await expect.poll(() => pad.boundingBox().then(({ width, height }) => width / height)).toBeCloseTo(9 / 16, 1);

    await test.step('draw, mend a crossing, and save', async () => {
      for (const [across, down] of [
        [0.2, 0.2],
        [0.8, 0.2],
        [0.2, 0.8],
        [0.6, 0.6],
      ]) {
        const { x, y } = await at(across, down);
        await page.mouse.click(x, y);
      }
      await button(page, '完成').click();
      await expect(drawer(page)).toContainText('图形的边不能相交');
      await drag(page, await at(0.2, 0.8), await at(0.9, 0.8));
      await button(page, '图形 1 的第 1 个点').press('Shift+ArrowDown');
      await page.getByLabel('未戴手套').uncheck();
      await shot(page, 'rule-editor');
      await expectAccessible(page);
      await button(page, '保存').click();
      await expect(drawer(page).getByRole('link', { name: '安全着装' })).toBeVisible();
    });

    const [rule] = await savedRules();
    const near = (value) => expect.closeTo(value, -1.5);
    const corners = [
      [384, 276],
      [1536, 216],
      [1728, 864],
      [1152, 648],
    ].map(([x, y]) => ({ x: near(x), y: near(y) }));
    expect(rule).toMatchObject({
      regions: [corners],
      params: { items: [1, 2, 3, 5, 6] },
      enabled: true,
      isSimulated: true,
    });

    await test.step('reload, and copy', async () => {
      await drawer(page).getByRole('link', { name: '安全着装' }).click();
      await page.reload();
      await expect(pad.getByRole('button', { name: /个点/ })).toHaveCount(4);
      await expect(page.getByLabel('未戴手套')).not.toBeChecked();
      await goWithin(page, `/deviceManage/aiAnalysis?deviceId=${deviceId}`);
      await button(page, '复制').click();
      await page.getByLabel('西门').check();
      await button(page.getByRole('dialog'), '复制').click();
      await expect(page.getByRole('dialog')).toContainText('已复制 1 台');
      await page.keyboard.press('Escape');
      expect((await savedRules())[0]).toMatchObject({ deviceId: otherId, regions: rule.regions });
    });

    for (const kind of ruleKindNames) {
      await goWithin(page, `/deviceManage/${kind}Add?deviceId=${otherId}`);
      await expect(page.getByLabel('名称', { exact: true })).toHaveValue(kindName(kind)[0]);
    }
    await expect.poll(async () => (await site.api.call(alarmEndpoints.countAlarms, { ruleId: rule.id })).total).toBe(1);
  } finally {
    await camera.remove();
  }
});
