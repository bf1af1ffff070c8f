import { expect } from '@playwright/test';
import { captureEndpoints } from '../../../src/contract/captures.ts';
import { drawFace, drawTwoFaces } from '../../support/drawings.ts';
import { button, choose, dialog, drawer, enter, fileOf, goWithin, mapAt, shot, test } from '../fixtures.ts';

import { addCamera, cards, giveReason, look, place } from './steps.ts';

async function pickFrom(page, label, option) {
  await choose(page, label, option);
  await drawer(page).getByRole('heading', { level: 1 }).click();
}

test('a listed person is enrolled, hit, found by a picture and erased', async ({ page, site: { url, api } }) => {
  const deviceId = await addCamera(api, {});
  await enter(page, 'demo', mapAt(url, place, 16));
  await goWithin(page, '/integratedControl');
  await drawer(page).getByRole('link', { name: '抓拍设置' }).click();
  await drawer(page).getByRole('switch').click();
  await button(drawer(page), '保存').click();
  await expect(page.getByText('已保存')).toBeVisible();
  await look(page, 'capture-settings');

  await goWithin(page, '/integratedControl/personMonitor?tab=libraries');
  await button(drawer(page), '新建布控库').click();
  await dialog(page).getByLabel('名称').fill('走失老人');
  await button(dialog(page), '保存').click();
  await button(drawer(page), '批量导入').click();
  await dialog(page)
    .locator('input[type=file]')
    .setInputFiles([
      fileOf('甲<b>.jpg', await drawFace(0)),
      fileOf('合影.jpg', await drawTwoFaces()),
      fileOf('坏.jpg', Buffer.from('no')),
    ]);
  await dialog(page).getByLabel('入库事由').fill('家属报案');
  await button(dialog(page), '批量导入').click();
  await expect(dialog(page)).toContainText(/入库 1 张，失败 2 张.*多张人脸/);
  await shot(page, 'watch-import');
  await dialog(page).getByText('关闭').click();
  await expect(drawer(page).getByRole('row', { name: /甲<b>.*家属报案/ })).toBeVisible();
  await look(page, 'watch-library');

  await goWithin(page, '/integratedControl/personMonitor');
  await button(drawer(page), '新建任务').click();
  await drawer(page).getByLabel('名称').fill('寻人');
  for (const [label, option] of [
    ['布控库', '走失老人'],
    ['摄像机', '东门'],
    ['负责人', '演示账号'],
  ])
    await pickFrom(page, label, option);
  await look(page, 'watch-form');
  await button(drawer(page), '保存').click();
  await expect(drawer(page).getByRole('row', { name: /寻人/ })).toContainText('运行中');
  const image = (await drawFace(0, 4)).toString('base64');
  await api.call(captureEndpoints.postCapture, {
    deviceId,
    captureId: 'a',
    captureType: 1,
    captureTime: Date.now(),
    image,
  });
  await button(page, '查看告警').click();
  await expect(drawer(page)).toContainText(/甲<b>人脸比对 相似度 \d+%/);
  await expect(drawer(page).getByAltText('库中照片')).not.toHaveJSProperty('naturalWidth', 0);
  await look(page, 'watch-alarm');
  await goWithin(page, '/integratedControl/personMonitorDetail?id=1');
  await expect(cards(page)).toHaveCount(1);
  await look(page, 'watch-task');

  await goWithin(page, '/resourceRetrieval');
  await drawer(page)
    .locator('input[type=file]')
    .setInputFiles(fileOf('broken.jpg', Buffer.from('no')));
  await expect(dialog(page).getByRole('alert')).toContainText('图片');
  await button(dialog(page), '取消').click();
  await page.evaluate(
    (bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], 'pasted.jpg', { type: 'image/jpeg' }));
      dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
    },
    [...(await drawFace(0))],
  );
  await expect(dialog(page).getByRole('button', { pressed: true })).toContainText('人脸');
  await button(dialog(page), '检索').click();
  await giveReason(page);
  await expect(cards(page)).toHaveText([/\d+%/]);
  await look(page, 'search-face');
  await cards(page).getByRole('link').click();
  await drawer(page).getByRole('link', { name: '打开档案' }).click();
  await button(drawer(page), '抹除').click();
  await button(dialog(page), '抹除').click();
  await expect(drawer(page)).toContainText('还没有档案');
});
