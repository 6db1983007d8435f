'use client';
import { useEffect, useState } from 'react';
import library from '../entries.js';
import { run } from '../suite.js';

export default function Page() {
  const [report, setReport] = useState();
  useEffect(() => void run(library).then(setReport), []);
  return report ? <output>{JSON.stringify(report)}</output> : <p>Running</p>;
}
