import { PauseCircleOutlined, PlayCircleOutlined } from '@ant-design/icons';
import { Alert, Button, Flex, Form, Input, Radio, Slider } from 'antd';
import { useRef } from 'react';
import { audioLimits, speechObstacles, type VoiceForm, voiceForm } from '../../../contract/audio-model.ts';
import { rulesOf } from '../../ui/form-rules.ts';
import { usePhrase } from '../../ui/i18n.ts';
import { toast } from '../../ui/notices.ts';
import { causeOf, Loaded } from '../../ui/states.tsx';
import { audioApi } from './api.ts';
import { useListening } from './listening.ts';
import { useText } from './text.ts';

const { shape } = voiceForm;
const columns = { display: 'grid', gridTemplateColumns: 'auto 1fr 1fr', columnGap: '1.25rem' };

/** Converts text, and asks the server again only when the form has changed or the speech was forgotten. */
export function useSpeechDraft() {
  const [convert, { isLoading }] = audioApi.useConvertTextMutation();
  const last = useRef<{ key: string; audioId: string; audioBin: string }>(undefined);
  return {
    isLoading,
    async get(values: VoiceForm) {
      const form = voiceForm.parse(values);
      const key = JSON.stringify(form);
      const draft = last.current?.key === key ? last.current : { key, ...(await convert(form).unwrap()) };
      last.current = draft;
      return draft;
    },
    forget() {
      last.current = undefined;
    },
  };
}

type Draft = ReturnType<typeof useSpeechDraft>;

function PreviewButton({ draft }: { draft: Draft }) {
  const t = useText();
  const form = Form.useFormInstance<VoiceForm>();
  const { isOn, toggle } = useListening('speech');

  async function load(): Promise<Blob | undefined> {
    if (!(await form.validateFields(['text']).catch(() => false))) return undefined;
    const spoken = await draft.get(form.getFieldsValue()).catch((error: unknown) => toast('error', causeOf(error)));
    if (!spoken) return undefined;
    return new Blob([Uint8Array.from(atob(spoken.audioBin), (byte) => byte.charCodeAt(0))], { type: 'audio/mpeg' });
  }

  const Icon = isOn ? PauseCircleOutlined : PlayCircleOutlined;
  return (
    <Button icon={<Icon aria-hidden />} loading={isOn && draft.isLoading} onClick={() => toggle(load)}>
      {t(isOn ? 'stopListening' : 'listen')}
    </Button>
  );
}

export function SpeechFields({ draft }: { draft: Draft }) {
  const t = useText();
  const phrase = usePhrase();
  const isReady = audioApi.endpoints.readSpeech.useQueryState({}).data?.obstacle === null;
  const status = audioApi.useReadSpeechQuery({}, { pollingInterval: isReady ? 0 : 3000 });
  const needed = { required: true, whitespace: true, message: t('textNeeded') };
  return (
    <>
      <Form.Item name="text" label={t('text')} validateFirst rules={[needed, ...rulesOf(shape.text)]}>
        <Input.TextArea
          rows={2}
          count={{ show: true, max: audioLimits.characters, strategy: (text) => [...text].length }}
        />
      </Form.Item>
      <div style={columns}>
        <Form.Item name="voice" label={t('voice')}>
          <Radio.Group
            optionType="button"
            options={shape.voice.unwrap().options.map((value) => ({ value, label: t(value) }))}
          />
        </Form.Item>
        <Form.Item name="speech_rate" label={t('rate')}>
          <Slider min={0.5} max={2} step={0.1} marks={{ 0.5: '0.5', 1: '1', 2: '2' }} ariaLabelForHandle={t('rate')} />
        </Form.Item>
        <Form.Item name="volume" label={t('volume')}>
          <Slider min={1} max={100} marks={{ 1: '1', 50: '50', 100: '100' }} ariaLabelForHandle={t('volume')} />
        </Form.Item>
      </div>
      <Form.Item>
        <Loaded query={status}>
          {({ engine, obstacle }) =>
            obstacle ? (
              <Alert showIcon type="warning" title={phrase(speechObstacles.missing)} />
            ) : (
              <Flex align="center" gap="0.75rem">
                <PreviewButton draft={draft} />
                <span className="muted">{t(engine)}</span>
              </Flex>
            )
          }
        </Loaded>
      </Form.Item>
    </>
  );
}
